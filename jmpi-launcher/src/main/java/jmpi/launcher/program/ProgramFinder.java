package jmpi.launcher.program;

import java.io.File;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jmpi.internal.control.Program;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.protocol.SearchPath;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** Turns PROGRAM, in any of its forms, into what ranks run. */
public final class ProgramFinder {
  private static final String APPS = "lib/apps/";
  private static final String APPS_COMMON = APPS + "miniapps-common.jar";

  private final ProgramRequest request;
  private final Supplier<Path> scratchFolder;
  private final WorkingFolder folder;
  private final List<String> jvmOptions;
  private final List<String> manifestOptions = new ArrayList<>();
  private final List<Path> classPath = new ArrayList<>();
  private final List<String> bundledJars = new ArrayList<>();
  private String executable = Program.OWN_JAVA;
  private List<String> arguments;
  private Optional<ModulePath> modulePath;
  private boolean sharesClasses;

  /** A source file's classes go to a new scratch folder, which lasts as long as the job. */
  public ProgramFinder(ProgramRequest request, Supplier<Path> scratchFolder) {
    this.request = request;
    this.scratchFolder = scratchFolder;
    folder = request.folder();
    jvmOptions = new ArrayList<>(request.jvmOptions());
    modulePath = ModulePath.take(jvmOptions, folder);
    request.classPath().ifPresent(given -> classPath.addAll(ClassPath.split(given, folder)));
    arguments = request.words().subList(1, request.words().size());
  }

  /**
   * With {@code onlyElsewhere}, a command that this machine lacks is left for the hosts to find.
   */
  public Program find(boolean onlyElsewhere) {
    String name = request.words().getFirst();
    if (List.of("java", "java.exe").contains(new File(name).getName())) {
      return javaCommand(name);
    }
    Optional<List<String>> linked =
        isPath(name) ? LinkedImage.commandOf(folder.resolve(name)) : Optional.empty();
    if (linked.isPresent()) {
      arguments = Stream.concat(linked.get().stream().skip(1), arguments.stream()).toList();
      return javaCommand(linked.get().getFirst());
    }
    if (ClassPath.isJar(name)) {
      return jar(folder.resolve(name));
    }
    if (name.endsWith(".java")) {
      return source(folder.resolve(name));
    }
    String className = name.endsWith(".class") ? name.substring(0, name.lastIndexOf('.')) : name;
    if (hasClass(classPath, className) || hasClass(modules(), className)) {
      return mainClass(className);
    }
    Optional<JarProgram> bundled = bundled(name);
    if (bundled.isPresent()) {
      bundledJars.addAll(List.of(APPS + name + ".jar", APPS_COMMON));
      manifestOptions.addAll(bundled.get().jvmOptions());
      try (ClassPath own =
          new ClassPath(List.of(Installation.home().resolve(bundledJars.getFirst())))) {
        own.read(bundled.get().mainClass().replace('.', '/')).ifPresent(this::noteDeclaration);
      }
      return program(List.of(bundled.get().mainClass()), Optional.empty(), true);
    }
    if (classPath.isEmpty() && hasClass(defaultClassPath(), className)) {
      return mainClass(className);
    }
    if (name.equals(Training.NAME) && !isOnPath(name) && !isIn(".", name)) {
      bundledJars.add(APPS_COMMON);
      return jar(Training.jar());
    }
    if (isMpjProgramInFolder(className)) {
      classPath.addAll(classPath.isEmpty() ? defaultClassPath() : List.of());
      classPath.add(folder.path());
      return mainClass(className);
    }
    return command(name, onlyElsewhere && request.classPath().isEmpty());
  }

  /** MPJ Express looks in the working folder too, whatever the class path. */
  private boolean isMpjProgramInFolder(String className) {
    try (ClassPath classes = new ClassPath(List.of(folder.path()))) {
      return hasClass(List.of(folder.path()), className)
          && request
              .api()
              .or(() -> FacadeDetector.detect(classes, className.replace('.', '/')))
              .equals(Optional.of(Facade.MPJ));
    }
  }

  private Program javaCommand(String name) {
    JavaCommand command = JavaCommand.parse(arguments, folder);
    // Scripts name $JAVA_HOME/bin/java, which may be too old to load jmpi.
    if (isPath(name) && !Installation.isTooOld(folder.resolve(name))) {
      executable = folder.resolve(name).toString();
    }
    arguments = command.arguments();
    jvmOptions.addAll(command.options());
    modulePath = ModulePath.take(jvmOptions, folder).or(() -> modulePath);
    command.classPath().ifPresent(given -> classPath.addAll(0, ClassPath.split(given, folder)));
    List<String> main = command.main();
    if (main.size() == 2 && main.getFirst().equals("-jar")) {
      return jar(folder.resolve(main.getLast()));
    }
    if (main.size() == 2) {
      return module(main.getLast());
    }
    if (main.size() != 1 || main.getFirst().startsWith("-")) {
      return program(main, request.api(), true);
    }
    String first = main.getFirst();
    return first.endsWith(".java") ? source(folder.resolve(first)) : mainClass(first);
  }

  /** The name is MODULE or MODULE/CLASS. */
  private Program module(String name) {
    String[] parts = name.split("/", 2);
    Optional<ModuleReference> found = modulePath.flatMap(path -> path.find(parts[0]));
    if (found.isEmpty()) {
      if (executable.equals(Program.OWN_JAVA) && ModuleFinder.ofSystem().find(parts[0]).isEmpty()) {
        throw LaunchException.usage(
            "there is no module %s%s; check the name and -p"
                .formatted(parts[0], modulePath.map(path -> " in " + path).orElse("")));
      }
      return program(List.of("-m", name), request.api(), true); // It is part of that Java.
    }
    return mainClass(
        (parts.length == 2 ? Optional.of(parts[1]) : found.get().descriptor().mainClass())
            .orElseThrow(
                () ->
                    LaunchException.usage(
                        "module %s names no main class; run: -m %s/CLASS".formatted(name, name))));
  }

  private List<Path> modules() {
    return modulePath.map(ModulePath::locations).orElse(List.of());
  }

  private Program jar(Path file) {
    JarProgram jar =
        JarProgram.read(file)
            .orElseThrow(
                () ->
                    LaunchException.usage(
                        "%s names no Main-Class; run: jmpirun -cp %s CLASS".formatted(file, file)));
    classPath.addFirst(file);
    manifestOptions.addAll(jar.jvmOptions());
    return mainClass(jar.mainClass());
  }

  private Program source(Path file) {
    List<String> compilerOptions = new ArrayList<>();
    int source = jvmOptions.indexOf("--source");
    if (source >= 0) {
      jvmOptions.subList(source, Math.min(source + 2, jvmOptions.size())).clear();
    }
    for (int i = 0; i < jvmOptions.size(); i++) {
      String option = jvmOptions.get(i);
      if (option.equals("--enable-preview")) {
        compilerOptions.addAll(List.of(option, "--source", "" + Runtime.version().feature()));
      } else if (option.startsWith("--add-modules") || option.startsWith("--add-exports")) {
        int words = option.contains("=") ? 1 : 2;
        compilerOptions.addAll(jvmOptions.subList(i, Math.min(i + words, jvmOptions.size())));
      }
    }
    modulePath.ifPresent(path -> compilerOptions.addAll(Compiler.moduleOptions(path.toString())));
    SourceProgram program = new SourceProgram(file);
    if (classPath.isEmpty() && System.getenv("CLASSPATH") != null) {
      classPath.addAll(defaultClassPath());
    }
    Path classes = scratchFolder.get();
    String main = program.compile(classes, classPath, request.api(), compilerOptions);
    classPath.addFirst(classes);
    return mainClass(main);
  }

  private Program mainClass(String name) {
    String className = name.replace('/', '.');
    Optional<String> module = modulePath.flatMap(path -> path.moduleOf(className));
    if (classPath.isEmpty() && module.isEmpty()) {
      classPath.addAll(defaultClassPath());
    }
    String internalName = name.replace('.', '/');
    List<Path> entries = Stream.concat(modules().stream(), classPath.stream()).toList();
    try (ClassPath classes = new ClassPath(entries)) {
      Optional<byte[]> classFile = classes.read(internalName);
      if (classFile.isEmpty()) {
        throw LaunchException.usage(
            module.isPresent()
                ? "there is no class %s in module %s".formatted(name, module.get())
                : "there is no class %s on the class path %s; check the name and -cp"
                    .formatted(name, describe(entries)));
      }
      Optional<Facade> facade =
          request.api().or(() -> FacadeDetector.detect(classes, internalName));
      if (facade.isEmpty()) { // A facade keeps its rank in static fields.
        noteDeclaration(classFile.get());
      } else if (facade.get() == Facade.MPJ) {
        arguments = LeadingArguments.withoutTyped(arguments);
        if (request.api().isEmpty()
            && LeadingArguments.areUnwanted(classes, classFile.get(), arguments.size())) {
          facade = Optional.of(Facade.MPIJAVA);
        }
      }
      List<String> main =
          module.isPresent() ? List.of("-m", module.get() + "/" + className) : List.of(className);
      return program(main, facade, true);
    }
  }

  private void noteDeclaration(byte[] mainClass) {
    sharesClasses =
        modulePath.isEmpty() && SharedClasses.suit(mainClass, jvmOptions, request.environment());
  }

  private Program command(String name, boolean mayBeElsewhere) {
    Path file = folder.resolve(name);
    if (!isPath(name) && isOnPath(name)) {
      executable = name;
    } else if (Files.isRegularFile(file)) {
      executable = file.toString();
    } else if (mayBeElsewhere) {
      executable = name;
    } else {
      throw LaunchException.usage(
          "%s is not a class on the class path %s, a command, or a bundled program (%s)"
              .formatted(
                  name,
                  describe(classPath.isEmpty() ? defaultClassPath() : classPath),
                  String.join(", ", bundledNames())));
    }
    return program(List.of(), request.api(), false);
  }

  private Program program(List<String> main, Optional<Facade> facade, boolean java) {
    List<String> libraries = Facade.libraries(facade);
    libraries.addAll(bundledJars);
    modulePath.ifPresent(path -> jvmOptions.add(path.option()));
    if (modulePath.isPresent() || LinkedImage.of(executable).isPresent()) {
      manifestOptions.addAll(ModulePath.FOR_JMPI);
    }
    return new Program(
        executable,
        java,
        Stream.concat(manifestOptions.stream(), jvmOptions.stream()).toList(),
        classPath.stream().map(Path::toString).toList(),
        main,
        arguments,
        libraries,
        java && facade.equals(Optional.of(Facade.MPJ)),
        sharesClasses,
        request.environment(),
        folder.path().toString(),
        folder.chosen(),
        request.files());
  }

  private List<Path> defaultClassPath() {
    return ClassPath.split(JavaCommand.defaultClassPath(), folder);
  }

  private static boolean hasClass(List<Path> entries, String name) {
    try (ClassPath classes = new ClassPath(entries)) {
      return !name.startsWith("/") && classes.read(name.replace('.', '/')).isPresent();
    }
  }

  private static Optional<JarProgram> bundled(String name) {
    File jar = new File(Installation.home().toFile(), APPS + name + ".jar");
    return !isPath(name) && jar.isFile() ? JarProgram.read(jar.toPath()) : Optional.empty();
  }

  /** The programs that come with jmpi. */
  public static List<String> bundledNames() {
    Stream<String> installed =
        ClassPath.jarsIn(Installation.home().resolve(APPS)).stream()
            .map(jar -> jar.toFile().getName().replace(".jar", ""))
            .filter(name -> bundled(name).isPresent());
    return Stream.concat(installed, Stream.of(Training.NAME)).toList();
  }

  private static boolean isPath(String name) {
    return name.contains("/") || name.contains(File.separator);
  }

  private boolean isOnPath(String name) {
    return isIn(request.environment().get("PATH"), name) || isIn(System.getenv("PATH"), name);
  }

  private boolean isIn(@Nullable String path, String command) {
    return SearchPath.find(command, path, folder.path().toFile()).isPresent();
  }

  private static String describe(List<Path> entries) {
    return String.join(File.pathSeparator, entries.stream().map(Path::toString).toList());
  }
}
