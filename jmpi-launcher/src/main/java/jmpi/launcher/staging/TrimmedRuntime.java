package jmpi.launcher.staging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The Java that runs jmpirun, without its tools, for hosts that have no Java 25. */
final class TrimmedRuntime extends StagedFiles {
  private static final List<String> MODULES =
      List.of(
          "java.se",
          "jdk.charsets",
          "jdk.incubator.vector",
          "jdk.jdwp.agent",
          "jdk.jfr",
          "jdk.management",
          "jdk.net",
          "jdk.unsupported",
          "jdk.zipfs");

  /** What is left out where there is no jlink to do better. The host makes its own archive. */
  private static final Pattern UNNEEDED =
      Pattern.compile("(jmods|include|man|demo|docs)/.*|lib/(src\\.zip|ct\\.sym)|.*\\.jsa");

  TrimmedRuntime() {
    super(Path.of(System.getProperty("java.home")));
  }

  /** What host.sh's {@code system} prints on hosts that this runtime is built for. */
  static String system() {
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    String name = System.getProperty("os.name");
    return name.startsWith("Mac")
        ? "Darwin " + processor.replace("aarch64", "arm64")
        : name + " " + processor + (isForMusl() ? " musl" : "");
  }

  private static boolean isForMusl() {
    try {
      return Files.readString(Path.of(System.getProperty("java.home"), "release"))
          .contains("LIBC=\"musl\"");
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  List<Path> witnesses() {
    return List.of(origin().resolve("release"));
  }

  /** Named by the JDK's build, so that nothing need be linked for a host that has it already. */
  @Override
  synchronized String id() {
    String build = System.getProperty("java.vendor") + Runtime.version() + system() + MODULES;
    return "java-" + hash(List.of(Piece.of("build", build.getBytes(UTF_8))));
  }

  @Override
  List<Piece> pack() throws IOException, InterruptedException {
    Path root = linked();
    List<Piece> pieces = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (!UNNEEDED.matcher(Piece.nameOf(root, file)).matches()) {
          pieces.add(Piece.of(root, file));
        }
      }
    }
    return pieces;
  }

  /** jlink's result, kept for later jobs; or the whole runtime if it cannot be linked. */
  private Path linked() throws InterruptedException {
    String caches =
        System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
    Path image = Path.of(caches, "jmpi", "linked-1", id());
    try {
      if (!Files.isDirectory(image)) {
        link(image);
      }
      return image;
    } catch (IOException e) {
      return Files.isDirectory(image) ? image : origin();
    }
  }

  private void link(Path image) throws IOException, InterruptedException {
    Path work = Files.createTempDirectory(Files.createDirectories(image.getParent()), "new.");
    ModuleFinder present = ModuleFinder.ofSystem();
    try {
      Process jlink =
          new ProcessBuilder(
                  origin().resolve("bin/jlink").toString(),
                  "-J-XX:TieredStopAtLevel=1",
                  "--no-header-files",
                  "--no-man-pages",
                  "--add-modules",
                  MODULES.stream()
                      .filter(module -> present.find(module).isPresent())
                      .collect(Collectors.joining(",")),
                  "--output",
                  work.resolve("image").toString())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      try {
        if (jlink.waitFor() != 0) {
          throw new IOException("jlink failed");
        }
      } finally {
        jlink.destroy();
      }
      Files.move(work.resolve("image"), image);
    } finally {
      PathUtils.deleteDirectory(work);
    }
  }
}
