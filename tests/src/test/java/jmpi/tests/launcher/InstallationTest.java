package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, and how the scripts find Java and build a checkout. */
class InstallationTest {
  @TempDir Path folder;

  /** Says whether jmpirun's JVM and the rank's own were given a start-up cache. */
  static final class Caches {
    static void main() {
      ProcessHandle rank = ProcessHandle.current();
      System.out.println("jmpirun " + has(rank.parent().orElseThrow()) + ", rank " + has(rank));
    }

    private static boolean has(ProcessHandle jvm) {
      return jvm.info().commandLine().orElseThrow().contains("-XX:AOTCache=");
    }
  }

  @Test
  void theArchiveRunsUnpackedAnywhereThroughALinkAndWithACacheThatIsDamaged() throws IOException {
    Path home = Files.createDirectories(folder.resolve("my programs"));
    Path archive = Product.archive();
    Product.command("tar", "xf", archive, "-C", home, "--strip-components=1").run().succeeded();
    Path link = Files.createSymbolicLink(folder.resolve("jmpirun"), home.resolve("bin/jmpirun"));
    Command job = Product.command(link, "-np", 2, Scenario.class, "succeed").in(folder);
    assertThat(job.run().succeeded().lines()).hasSize(2);

    assertThat(Product.command(link, "--build-cache").run().succeeded().err()).isEmpty();
    assertThat(home.resolve("lib/cache").toFile().list())
        .contains("jmpirun-network.aot", "agent.aot", "rank-network.aot");
    String showAgent = "tr '\\0' ' ' </proc/$JMPI_AGENT_PID/cmdline";
    Command elsewhere =
        Product.command(link, "--launcher", "fork", "-host", "other", "sh", "-c", showAgent);
    assertThat(elsewhere.in(folder).run().succeeded().out()).contains("/lib/cache/agent.aot");
    Command caches = Product.command(link, "-np", 1, Caches.class).in(folder);
    assertThat(caches.run().succeeded().lines()).containsExactly("jmpirun true, rank true");

    Path cache = home.resolve("lib/cache");
    for (String name : List.of("jmpirun.aot", "rank.aot")) {
      Files.writeString(cache.resolve(name), "damaged".repeat(1000));
    }
    Result result = job.run().succeeded();
    assertThat(result.lines()).hasSize(2);
    assertThat(result.err()).isEmpty();

    // An upgrade in place: the new jars are dated before the cache.
    Product.command("tar", "xf", archive, "-C", home, "--strip-components=1").run().succeeded();
    assertThat(caches.run().succeeded().lines()).containsExactly("jmpirun false, rank false");
    Files.delete(cache.resolve("java"));
  }

  @Test
  void jmpirunStartsAsAJarToo() {
    Path jar = Product.home().resolve("lib/tools/jmpi-launcher.jar");

    Result result =
        Product.command(Product.java(), "-jar", jar, "-np", 2, Scenario.class, "succeed").run();

    assertThat(result.succeeded().lines()).hasSize(2);
  }

  @Test
  void anOldJavaIsRefusedWithAdvice() throws IOException {
    Result result = Product.jmpirun("--version").env("JMPI_JAVA", jdk("17.0.2")).run();

    assertThat(result.exitedWith(2).err()).contains("Java 25", "adoptium.net");
  }

  @Test
  void anOldDefaultJavaIsPassedOver() throws IOException {
    Result result =
        Product.jmpirun("--version")
            .env("JMPI_JAVA", null)
            .env("JAVA_HOME", jdk("1.8.0_402"))
            .env("PATH", jdk("26-ea").resolve("bin") + ":" + System.getenv("PATH"))
            .run();

    assertThat(result.succeeded().lines()).containsExactly("java 26-ea");
  }

  @Test
  void aCheckoutIsBuiltOnceAndAgainOnlyAfterAChange() throws IOException {
    Path checkout = Files.createDirectories(folder.resolve("checkout/dist")).getParent();
    Product.command("cp", "-R", Product.root().resolve("bin"), checkout).run().succeeded();
    Files.createFile(checkout.resolve("dist/pom.xml"));
    Path main = Files.createDirectories(checkout.resolve("core/src/main"));
    Path source = Files.createFile(main.resolve("A.java"));
    Path test = Files.createDirectories(checkout.resolve("core/src/test"));
    new Stage(folder)
        .script(
            "maven/mvn",
            """
            echo "$JAVA_HOME" >>builds; echo building; sleep 0.3
            mkdir -p dist/target/jmpi/lib/tools; touch dist/target/jmpi/lib/tools/jmpi-launcher.jar""");
    Path jdk = jdk("25");
    Command jmpirun =
        Product.command(checkout.resolve("bin/jmpirun"))
            .env("JMPI_JAVA", jdk)
            .env("JMPI_NO_BUILD", null)
            .env("PATH", folder.resolve("maven") + ":" + System.getenv("PATH"));

    try (Running first = jmpirun.start();
        Running second = jmpirun.start()) {
      assertThat(first.await().succeeded().lines()).containsExactly("java 25");
      assertThat(second.await().succeeded().lines()).containsExactly("java 25");
    }
    postdate(Files.createFile(test.resolve("ATest.java")), 60);
    jmpirun.run().succeeded();
    assertThat(checkout.resolve("builds")).hasContent(jdk.toString());

    postdate(source, 60);
    jmpirun.run().succeeded();
    jmpirun.env("JMPI_NO_BUILD", 1).run().succeeded();
    assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(2);
  }

  private static void postdate(Path file, long seconds) throws IOException {
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().plusSeconds(seconds)));
  }

  /** A folder that looks like a JDK, whose java prints its version. */
  private Path jdk(String version) throws IOException {
    Stage jdk = new Stage(folder.resolve("jdk-" + version));
    jdk.script("bin/java", "echo java " + version);
    jdk.script("bin/javac", "");
    Files.writeString(jdk.folder().resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
    return jdk.folder();
  }
}
