package jmpi.tests.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import jmpi.Mpi;
import jmpi.NoStaticState;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cache that jmpirun records for a program that has no static state. */
class ProgramCacheTest {
  /** Lasts long enough for a recording, and prints its version and what it does with a cache. */
  @NoStaticState
  static final class Cached {
    public static void main(String[] arguments) throws InterruptedException {
      try (Mpi mpi = Mpi.init()) {
        Thread.sleep(500);
        String options = ManagementFactory.getRuntimeMXBean().getInputArguments().toString();
        boolean uses =
            options.contains("program.aot")
                && System.getProperty("java.vm.info").contains("sharing");
        if (mpi.world().rank() == 0) {
          System.out.print("version-A ");
          System.out.println(uses ? "uses" : options.contains("=record") ? "records" : "none");
        }
      }
    }
  }

  @TempDir Path folder;

  @Test
  void theSecondRunRecordsACacheThatLaterOnesUseUntilTheJarChanges() throws IOException {
    Path jar = writeJar("version-A");
    assertThat(run(job(jar))).isEqualTo("version-A none");
    assertThat(run(job(jar))).isEqualTo("version-A records");
    assertThat(files()).containsExactlyInAnyOrder("program.aot", "recorded");
    long start = System.nanoTime();
    assertThat(run(job(jar))).isEqualTo("version-A uses");
    excuseIfSlow((System.nanoTime() - start) / 1_000_000);

    // The JVM's own check goes by the size and the time, which stay.
    long size = Files.size(jar);
    assertThat(writeJar("version-B")).hasSize(size);
    assertThat(run(job(jar))).isEqualTo("version-B none");
    assertThat(run(job(jar).env("JMPI_PROGRAM_CACHE", "off"))).isEqualTo("version-B none");

    // With files of at most 8 MiB the recording fails, and the JVM exits with 1.
    Command limited = job(jar).under("sh", "-c", "ulimit -f 16384; exec \"$@\"", "sh");
    assertThat(limited.run().succeeded().lines()).containsExactly("version-B records");
    assertThat(files()).containsExactlyInAnyOrder("program.aot", "recorded", "recorded");
  }

  private Command job(Path jar) {
    return Product.jmpirun("-np", 2, "-cp", jar, Cached.class.getName())
        .env("XDG_CACHE_HOME", folder);
  }

  private static String run(Command job) {
    Result result = job.run().succeeded();
    assertThat(result.err()).isEmpty();
    return result.out().strip();
  }

  /** A run that has lasted twice as long as the recorded one rightly asks for a new recording. */
  private void excuseIfSlow(long millis) throws IOException {
    for (Path file : paths()) {
      if (file.endsWith("recorded") && millis >= 2 * Long.parseLong(Files.readString(file))) {
        Files.deleteIfExists(file.resolveSibling("due"));
      }
    }
  }

  private List<String> files() throws IOException {
    return paths().stream().map(file -> file.getFileName().toString()).toList();
  }

  private List<Path> paths() throws IOException {
    try (Stream<Path> all = Files.walk(folder.resolve("jmpi"))) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  private Path writeJar(String version) throws IOException {
    String name = Cached.class.getName().replace('.', '/') + ".class";
    String code = Files.readString(Product.testClasses().resolve(name), ISO_8859_1);
    Path jar = folder.resolve("program.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.setLevel(Deflater.NO_COMPRESSION);
      out.putNextEntry(new JarEntry(name));
      out.write(code.replace("version-A", version).getBytes(ISO_8859_1));
    }
    return Files.setLastModifiedTime(jar, FileTime.fromMillis(1_000_000_000_000L));
  }
}
