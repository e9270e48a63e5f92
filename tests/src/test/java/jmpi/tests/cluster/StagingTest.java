package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;

class StagingTest {
  private static final String CACHE = "/.cache/jmpi/copies-1";

  private final TestHosts hosts = TestHosts.shared();

  /** Prints where it runs and the resource note.txt. */
  public static final class Note {
    public static void main(String[] arguments) throws IOException {
      System.out.print(System.getProperty("java.home") + " ");
      Note.class.getResourceAsStream("/note.txt").transferTo(System.out);
      System.out.println();
    }
  }

  @Test
  void copiesWhatAHostDoesNotSeeOnceAndAgainWhenItChanges() throws IOException {
    Path work = hosts.write("my 'work'/classes/note.txt", "first").getParent().getParent();
    hosts.write("my 'work'/classes/.secret", "not for hosts");
    Path app = jar(work.resolve("app.jar"), "lib/code.jar");
    jar(Files.createDirectory(work.resolve("lib")).resolve("code.jar"), null);
    hosts.hide("n4", Product.home());
    hosts.hide("n4", work);
    List<String> sharing = cache("n1");
    List<Object> job =
        List.of("-host", "n1,n4", "-cp", app + ":" + work.resolve("classes"), Note.class.getName());

    assertThat(hosts.jmpirun(job).run().succeeded().lines())
        .hasSize(2)
        .allMatch(l -> l.endsWith(" first"));
    assertThat(cache("n1")).isEqualTo(sharing);
    List<String> cached = cache("n4");
    assertThat(cached).hasSize(3);
    assertThat(hosts.on("n4", "grep", "-r", "not for hosts", "n4").run().status()).isOne();

    // A stale file at the same path must not pass for the shared one.
    hosts.on("n4", "cp", "/dev/null", app).run().succeeded();
    hosts.write("my 'work'/classes/note.txt", "other");
    assertThat(hosts.jmpirun(job).run().succeeded().lines())
        .hasSize(2)
        .allMatch(l -> l.endsWith(" other"));
    assertThat(cache("n4")).hasSize(4).containsAll(cached);
  }

  @Test
  void aHostUsesItsOwnJmpiIfThatIsEqualAndACopyIfOneByteDiffers() throws IOException {
    Path apps = Product.home().resolve("lib/apps");
    Path own = Files.createDirectory(hosts.folder().resolve("own-apps"));
    hosts.on("n3", "cp", "-R", apps + "/.", own).run().succeeded();
    hosts.on("n3", "mount", "--bind", own, apps).run().succeeded();
    try {
      Command where = hosts.jmpirun("-host", "n3", "sh", "-c", "cat /proc/$PPID/cmdline");
      assertThat(where.run().succeeded().out()).contains(Product.home() + "/lib/tools/");

      Path jar = own.resolve("minife.jar");
      byte[] bytes = Files.readAllBytes(jar);
      bytes[100]++;
      Files.write(jar, bytes);
      assertThat(where.run().succeeded().out())
          .contains(CACHE)
          .doesNotContain(Product.home() + "/");
    } finally {
      hosts.on("n3", "umount", apps).run().succeeded();
      hosts.on("n3", "rm", "-rf", "n3" + CACHE).run().succeeded();
    }
  }

  @Test
  void copiesARuntimeToAHostWithNoJava() {
    Path javaHome = Path.of(System.getProperty("java.home"));
    for (Path folder : List.of(javaHome, Path.of("/usr/lib/jvm"), Product.home())) {
      if (Files.isDirectory(folder)) {
        hosts.hide("n5", folder);
      }
    }
    Result first = hosts.jmpirun("-host", "n1,n5", Hello.class).run().succeeded();
    assertThat(first.lines()).contains("rank 1 of 2 on n5");
    List<String> cached = cache("n5");
    assertThat(cached).anyMatch(copy -> copy.contains("/java-"));
    String modules = "$JMPI_JAVA --list-modules";
    assertThat(hosts.jmpirun("-host", "n5", "sh", "-c", modules).run().succeeded().out())
        .contains("java.sql")
        .doesNotContain("jdk.compiler");
    assertThat(cache("n5")).isEqualTo(cached);
  }

  @Test
  void aFullDiskIsNamedAndLeavesNoHalfCopy() throws IOException {
    Path disk = Files.createDirectory(hosts.folder().resolve("tiny"));
    Path work = hosts.write("big/note.txt", "x".repeat(300_000)).getParent();
    hosts.on("n3", "mount", "-t", "tmpfs", "-o", "size=64k", "tmpfs", disk).run().succeeded();
    hosts.hide("n3", work);
    String agent = "ssh {host} env XDG_CACHE_HOME=" + disk;
    String classPath = Product.testClasses() + ":" + work;
    Result run =
        hosts
            .jmpirun("--launch-agent", agent, "-host", "n3", "-cp", classPath, Note.class.getName())
            .run();
    assertThat(run.exitedWith(1).messages())
        .singleElement()
        .asString()
        .contains("n3", "free space");
    assertThat(hosts.on("n3", "find", disk, "-type", "f").run().succeeded().out()).isEmpty();
  }

  /** Each copy with its inode, which would change if it were sent again. */
  private List<String> cache(String host) {
    return hosts.on(host, "sh", "-c", "ls -di " + host + CACHE + "/*").run().lines();
  }

  /** A jar that either has {@link Note} or leads to another. */
  private static Path jar(Path file, String classPath) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    if (classPath != null) {
      manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
    }
    try (OutputStream out = Files.newOutputStream(file);
        JarOutputStream jar = new JarOutputStream(out, manifest)) {
      if (classPath == null) {
        String name = Note.class.getName().replace('.', '/') + ".class";
        jar.putNextEntry(new JarEntry(name));
        Files.copy(Product.testClasses().resolve(name), jar);
      }
    }
    return file;
  }
}
