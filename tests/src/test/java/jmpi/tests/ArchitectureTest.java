package jmpi.tests;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Imports point down the table of modules, never up. */
class ArchitectureTest {
  private static final List<String> ANYWHERE =
      List.of("java", "javax", "com.sun", "org.jspecify", "jmpi.internal.text");

  private static JavaClasses core;

  /**
   * A module may use its own classes, the JDK, jmpi-text, and these jars, packages and "trees..".
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jmpi-collectives.jar           | java..
          jmpi-core.jar                  | jmpi-collectives.jar jdk.net.. jdk.internal.misc
          compat/jmpi-compat-openmpi.jar | jmpi
          compat/jmpi-compat-mpj.jar     | jmpi
          tools/jmpi-launcher.jar        | jmpi jmpi.internal.bootstrap jmpi.internal.control jmpi.internal.tls jmpi.internal.deadlock jmpi.internal.profile tools/jmpi-report.jar any-library
          tools/jmpi-report.jar          | any-library
          tools/jmpibench.jar            | tools/jmpi-report.jar tools/jmpi-cli.jar jmpi-collectives.jar any-library
          tools/jmpi-cli.jar             | any-library
          tools/jmpi-queue.jar           | tools/jmpi-launcher.jar tools/jmpi-report.jar tools/jmpi-cli.jar any-library
          apps/miniapps-common.jar       | jmpi
          apps/minife.jar                | jmpi apps/miniapps-common.jar jdk.incubator.vector
          apps/minimd.jar                | jmpi apps/miniapps-common.jar jdk.incubator.vector
          apps/cloverleaf.jar            | jmpi apps/miniapps-common.jar jdk.incubator.vector
          apps/minixyce.jar              | jmpi apps/miniapps-common.jar jdk.incubator.vector
          apps/laplace.jar               | jmpi apps/miniapps-common.jar
          apps/micro.jar                 | jmpi jdk.internal.misc
          apps/iperf-dd.jar              | jmpi
          apps/examples.jar              | jmpi
          """)
  void aModuleUsesOnlyWhatItMay(String module, String mayUse) throws IOException {
    List<String> allowed = List.of(mayUse.split(" ", -1));
    Set<String> inJars = classesIn(module);
    for (String entry : allowed) {
      if (entry.endsWith(".jar")) {
        inJars.addAll(classesIn(entry));
      }
    }
    classes()
        .should()
        .onlyDependOnClassesThat(
            describe("are its own or in " + allowed, type -> isAllowed(type, inJars, allowed)))
        .allowEmptyShould(true)
        .check(module.equals("jmpi-core.jar") ? core() : importClasses(module));
  }

  @Test
  void theKernelImportsOnlyTheJdk() throws IOException {
    classes()
        .that()
        .resideInAPackage("jmpi.internal.kernel")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("jmpi.internal.kernel", "java..", "jdk.internal.misc", "org.jspecify..")
        .check(core());
  }

  @Test
  void theTaskPoolImportsOnlyTheApi() throws IOException {
    classes()
        .that()
        .resideInAPackage("jmpi.internal.pool")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("jmpi.internal.pool", "jmpi", "java..", "org.jspecify..")
        .check(core());
  }

  @Test
  void theJobsStateMachineHasNoClockThreadOrFile() throws IOException {
    noClasses()
        .that()
        .resideInAPackage("jmpi.launcher.lifecycle")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(lang\\.(System|Thread)|(time|nio|util\\.concurrent)\\..*|io\\.File.*)|jmpi\\.launcher\\.(job|agent|protocol)\\..*")
        .check(importClasses("tools/jmpi-launcher.jar"));
  }

  @Test
  void theInnerPackagesFormNoCycle() throws IOException {
    slices().matching("jmpi.internal.(**)").should().beFreeOfCycles().check(core());
  }

  @Test
  void onlyTheToolsAndWhatPutsARankTogetherKnowOfObservers() throws IOException {
    noClasses()
        .that()
        .resideInAPackage("jmpi.internal..")
        .and()
        .resideOutsideOfPackages("..observe", "..check", "..profile", "..diagnosis", "..runtime")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..observe", "..check", "..profile", "..diagnosis", "jmpi.internal.runtime")
        .check(core());
  }

  @Test
  void theLibraryIsAModuleThatExportsOnlyItsApi() {
    ModuleDescriptor module =
        ModuleFinder.of(Product.home().resolve("lib/jmpi-core.jar"))
            .find("jmpi")
            .orElseThrow()
            .descriptor();

    assertThat(module.isAutomatic()).isFalse();
    assertThat(module.exports())
        .extracting(ModuleDescriptor.Exports::source)
        .containsExactly("jmpi");
  }

  @Test
  void theApisInterfacesAreSealedButForThoseThatProgramsImplement() throws IOException {
    assertThat(core().that(resideInAPackage("jmpi")).stream().map(JavaClass::reflect))
        .filteredOn(
            type ->
                type.isInterface()
                    && !type.isAnnotation()
                    && !type.isSealed()
                    && !type.isSynthetic())
        .extracting(Class::getSimpleName)
        .containsExactlyInAnyOrder(
            "Codec",
            "Combiner",
            "RankProgram",
            "RankFunction",
            "Redistribution",
            "Manager",
            "Task",
            "Action",
            "Mapper");
  }

  private static JavaClasses core() throws IOException {
    if (core == null) {
      core = importClasses("jmpi-core.jar");
    }
    return core;
  }

  private static JavaClasses importClasses(String module) throws IOException {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    try (JarFile jar = open(module)) {
      return new ClassFileImporter()
          .withImportOption(location -> !location.contains("/shaded/"))
          .importJar(jar);
    }
  }

  private static boolean isAllowed(JavaClass used, Set<String> inJars, List<String> allowed) {
    JavaClass type = used.getBaseComponentType();
    String name = type.getName();
    return type.isPrimitive()
        || inJars.contains(name.replace('.', '/') + ".class")
        || ANYWHERE.stream().anyMatch(tree -> name.startsWith(tree + "."))
        || (allowed.contains("any-library") && !name.matches("(jmpi|mpi|mpjdev|mpjbuf)\\..*"))
        || allowed.contains(type.getPackageName())
        || allowed.stream()
            .anyMatch(tree -> tree.endsWith("..") && name.startsWith(tree.replace("..", ".")));
  }

  private static Set<String> classesIn(String module) throws IOException {
    try (JarFile jar = open(module)) {
      return new HashSet<>(jar.stream().map(JarEntry::getName).toList());
    }
  }

  private static JarFile open(String module) throws IOException {
    return new JarFile(Product.home().resolve("lib").resolve(module).toFile());
  }
}
