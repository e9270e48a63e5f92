package jmpi.launcher.program;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** A program given as a source file. It is compiled once, not by every rank, with its siblings. */
final class SourceProgram extends SimpleJavaFileObject {
  private final Path file;
  private final String text;

  SourceProgram(Path file) {
    super(file.toUri(), JavaFileObject.Kind.SOURCE);
    this.file = file;
    text = Words.textOf(file);
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  /** As with {@code java File.java}, a public class need not be named like its file. */
  @Override
  public boolean isNameCompatible(String simpleName, JavaFileObject.Kind kind) {
    return !simpleName.endsWith("-info");
  }

  /** Compiles into a folder, and gives the name of the main class. */
  String compile(Path classes, List<Path> classPath, Optional<Facade> api, List<String> options) {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw Compiler.missing();
    }
    CompilationUnitTree unit = parse(javac, options);
    String inPackage = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
    List<String> all = new ArrayList<>(options);
    all.addAll(List.of("-d", classes.toString(), "-sourcepath", sourceRoot(inPackage).toString()));
    all.add("-g"); // A debugger needs the names of local variables.
    all.addAll(List.of("-proc:none", "-nowarn", "-Xprefer:source"));
    Compiler.Result result =
        Compiler.compile(
            List.of(text),
            classPath,
            api,
            (entries, messages) -> {
              List<String> withPath = new ArrayList<>(all);
              withPath.addAll(List.of("-cp", entries));
              JavaFileManager files =
                  new WithoutModule(javac.getStandardFileManager(null, null, null));
              return javac.getTask(messages, files, null, withPath, null, List.of(this)).call();
            });
    if (!result.succeeded()) {
      throw LaunchException.usage(file + " does not compile:\n" + result.messages().strip());
    }
    return (inPackage.isEmpty() ? "" : inPackage + ".") + mainClass(unit);
  }

  /** The program runs on the class path, and javac would crash on a module-info.java beside it. */
  private static final class WithoutModule extends ForwardingJavaFileManager<JavaFileManager> {
    WithoutModule(JavaFileManager files) {
      super(files);
    }

    @Override
    public @Nullable JavaFileObject getJavaFileForInput(
        Location location, String className, JavaFileObject.Kind kind) throws IOException {
      return location == StandardLocation.SOURCE_PATH && className.equals("module-info")
          ? null
          : super.getJavaFileForInput(location, className, kind);
    }
  }

  private CompilationUnitTree parse(JavaCompiler javac, List<String> options) {
    // Syntax errors are reported by the compilation that follows.
    PrintWriter nowhere = new PrintWriter(PrintWriter.nullWriter());
    try {
      JavacTask task = (JavacTask) javac.getTask(nowhere, null, null, options, null, List.of(this));
      return task.parse().iterator().next();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path sourceRoot(String inPackage) {
    Path folder = Objects.requireNonNull(file.getParent());
    Path packages = Path.of(inPackage.replace('.', '/'));
    return !inPackage.isEmpty() && folder.endsWith(packages)
        ? folder.resolve("../".repeat(packages.getNameCount())).normalize()
        : folder;
  }

  private String mainClass(CompilationUnitTree unit) {
    List<String> names = new ArrayList<>();
    for (Tree declared : unit.getTypeDecls()) {
      if (declared instanceof ClassTree type
          && type.getMembers().stream()
              .anyMatch(
                  m -> m instanceof MethodTree method && method.getName().contentEquals("main"))) {
        names.add(type.getSimpleName().toString());
      }
    }
    if (names.isEmpty()) {
      throw LaunchException.usage(file + " has no class with a main method");
    }
    return names.stream()
        .filter(name -> file.endsWith(name + ".java"))
        .findFirst()
        .orElse(names.getFirst());
  }
}
