package jmpi.tests.compat;

import static jmpi.tests.Product.command;
import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import jmpi.Mpi;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How existing programs start and end, and the scripts that start them. */
class HabitsTest {
  private static final Path COMPAT = Product.home().resolve("compat");

  @TempDir static Path classes;

  @BeforeAll
  static void compile() throws IOException {
    Programs.compile("habits", COMPAT.resolve("lib/mpj.jar"), classes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-dev multicore"})
  void whatMpjExpressAllowsWorksUnderItsStarter(String device) {
    List<String> options = device.isEmpty() ? List.of() : List.of(device.split(" ", -1));
    Path starter = COMPAT.resolve("lib/starter.jar");

    Result result =
        command(Product.java(), "-jar", starter, "-np", 2, options, "-cp", classes, "Habits").run();

    assertThat(result.succeeded().err()).isEmpty();
    assertThat(result.lines())
        .hasSize(18)
        .containsOnly(
            "listed [" + classes + "]",
            "located [" + classes + "]",
            "initialized [false]",
            "kept [1.5]",
            "refused [the section holds double, not short]",
            "sections [true, [2, 3, 6], [c, null, a], [6.0, 5.0, 2.0, 1.0]]",
            "probed [[3, 20, 5]]",
            "swapped [true]",
            "late [41]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"return", "0"})
  void aProgramThatEndsWellNeedsNoFinalize(String how) {
    Path mpjrun = COMPAT.resolve("bin/mpjrun.sh");

    Result result =
        command(mpjrun, "-np", 2, "-cp", "none.jar", "Unfinalized", how).in(classes).run();

    assertThat(result.succeeded().lines()).containsExactly("got 5");
  }

  /**
   * A rank is given up after one interval, which the worker must outlast. With no worker, a
   * deadlock would be reported only half an interval later.
   */
  @ParameterizedTest
  @CsvSource({"true, 0.2, got 8", "false, 4, which has called Finalize"})
  void aRankInFinalizeIsGivenUpOnlyIfItHasNoOtherThread(
      boolean sends, String interval, String printed) {
    Result result =
        jmpirun("-np", 2, "--deadlock-interval", interval, "-cp", classes, "Outlived", sends).run();

    assertThat(result.succeeded().out()).contains(printed);
  }

  @Test
  void aFailingExitStillEndsTheJobWithItsStatus() {
    Result result = jmpirun("-np", 2, "-cp", classes, "Unfinalized", 3).run().exitedWith(3);

    assertThat(result.messages()).singleElement().asString().contains("rank 1", "status 3");
  }

  @Test
  void aProgramForMpiJavaIsRecognisedInPackageMpiAndUnderAnOldJava(@TempDir Path old)
      throws IOException {
    Result result =
        command(COMPAT.resolve("bin/mpiexec"), "-n", 2, oldJava(old), "mpi.Slice", "square", 7)
            .in(classes)
            .run();

    assertThat(result.succeeded().lines()).containsExactly("square 49", "square 49");
  }

  @Test
  void aScriptGetsAJavaHomeThatCanRunTheLibrary(@TempDir Path old) throws IOException {
    oldJava(old);
    String script = "exec $JAVA_HOME/bin/java -cp \"$0:.\" mpi.Slice square 3";

    Result result =
        jmpirun("-np", 2, "sh", "-c", script, COMPAT.resolve("lib/mpj.jar"))
            .in(classes)
            .env("JAVA_HOME", old)
            .run();

    assertThat(result.succeeded().lines()).containsExactly("square 9", "square 9");
  }

  @Test
  void aRankStartedByHandForAClusterIsRefused() {
    String classPath = COMPAT.resolve("lib/mpj.jar") + ":" + classes;

    Result result =
        command(Product.java(), "-cp", classPath, "Unfinalized", 1, "mpj.conf", "niodev").run();

    assertThat(result.exitedWith(1).err()).contains("would each be alone", "mpjrun -np N");
  }

  private static Path oldJava(Path home) throws IOException {
    Files.writeString(home.resolve("release"), "JAVA_VERSION=\"1.8.0_402\"\n");
    Path java = Files.createDirectory(home.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\nexit 8\n");
    return Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mpj", "openmpi"})
  void onlyTheApiTakesUpPlainNamesInPackageMpi(String api) throws IOException {
    try (JarFile jar = new JarFile(Programs.facade(api).toFile())) {
      List<JarEntry> plain =
          jar.stream()
              .filter(entry -> entry.getName().matches("mpi/(?!Jmpi)\\w+\\.class"))
              .toList();
      assertThat(plain).isNotEmpty();
      for (JarEntry entry : plain) {
        byte[] bytes = jar.getInputStream(entry).readAllBytes();
        assertThat(ClassFile.of().parse(bytes).flags().flags())
            .as("%s, which the module's pom does not rename", entry)
            .contains(AccessFlag.PUBLIC);
      }
    }
  }

  @Test
  void aRanksChildIsAWorldOfOneButAScriptsSecondJvmIsRefused() {
    String twice =
        "java Main parent; java Main second".replace("Main", "'" + Family.class.getName() + "'");

    Result result =
        jmpirun("-np", 2, "-cp", Product.testClasses(), "sh", "-c", twice + "; true").run();

    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("parent of 2", "parent of 2", "child of 1", "child of 1");
    assertThat(result.err()).contains("cannot join its job");
  }

  public static final class Family {
    public static void main(String[] args) throws Exception {
      try (Mpi mpi = Mpi.init()) {
        System.out.println(args[0] + " of " + mpi.world().size());
        if (args[0].equals("parent")) {
          new ProcessBuilder("java", Family.class.getName(), "child").inheritIO().start().waitFor();
        }
      }
    }
  }
}
