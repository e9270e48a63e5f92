package jmpi.tests.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import jmpi.tests.Command;
import jmpi.tests.Product;

/**
 * A head node and hosts n1, n2, ..., as network namespaces that each run a real sshd. The head's
 * user has a key that all accept, and knows theirs. hosts.sh makes and removes them.
 */
public final class TestHosts implements AutoCloseable {
  /** n1 to n3 share the head's files. Tests hide files from n4, and Java from n5. */
  private static final int SHARED_COUNT = 5;

  private static TestHosts shared;
  private static String obstacle;

  private final Path folder;
  private final Process keeper;

  /** Throws, with what the script said, where hosts cannot be made. */
  TestHosts(int count) throws IOException {
    // Not the JVM's temporary folder, which may be too deep for the names of Unix sockets.
    folder = Files.createTempDirectory(Path.of("/tmp"), "jmpi-hosts-");
    keeper =
        new ProcessBuilder("sh", script("hosts.sh"), folder.toString(), Integer.toString(count))
            .redirectErrorStream(true)
            .start();
    BufferedReader output = keeper.inputReader(UTF_8);
    StringBuilder said = new StringBuilder();
    for (String line = output.readLine(); !"ready".equals(line); line = output.readLine()) {
      if (line == null) {
        throw new IOException(said.toString().strip());
      }
      said.append(line).append(' ');
    }
  }

  /** The hosts that all tests of this JVM share. Skips the test where they cannot be made. */
  public static synchronized TestHosts shared() {
    if (shared == null && obstacle == null) {
      try {
        shared = new TestHosts(SHARED_COUNT);
        Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
      } catch (IOException e) {
        obstacle = e.getMessage();
      }
    }
    Product.require(shared != null, "test hosts, and so root, iproute2 and sshd: " + obstacle);
    return shared;
  }

  static String script(String name) {
    return Product.root().resolve("tests/src/test/resources/jmpi/tests/cluster/" + name).toString();
  }

  /** A folder that all hosts see, where commands start; each host's home is in it by its name. */
  public Path folder() {
    return folder;
  }

  String namespace(String host) {
    return folder.getFileName() + "-" + host;
  }

  /** The words that run a command on a host without logging in. */
  List<String> enter(String host) {
    String pid = read(folder.resolve(host + "/pid")).strip();
    return List.of("nsenter", "-t", pid, "-n", "-m", "-u", "env", "-C", folder.toString());
  }

  Command on(String host, Object... words) {
    return on(host, Product.command(words));
  }

  /** With no terminal and none of the tester's own keys, whoever runs the tests. */
  public Command on(String host, Command command) {
    return command
        .under(enter(host).toArray(String[]::new))
        .under("setsid")
        .env("HOME", folder.resolve(host))
        .env("XDG_CACHE_HOME", null)
        .env("SSH_AUTH_SOCK", null)
        .env("SSH_ASKPASS", null);
  }

  Command jmpirun(Object... words) {
    return on("head", Product.jmpirun(words));
  }

  /** Makes a folder look empty to one host. */
  void hide(String host, Path hidden) {
    on(host, "mount", "-t", "tmpfs", "tmpfs", hidden).run().succeeded();
  }

  /** Plugs a host's cable in or out. */
  void setLink(String host, boolean up) {
    on("head", "ip", "link", "set", "to-" + host, up ? "up" : "down").run().succeeded();
    // Failed look-ups of neighbours would outlast the cut.
    for (String each : List.of("head", "n1", "n2", "n3")) {
      on(each, "ip", "neigh", "flush", "all").run().succeeded();
    }
  }

  /** Waits until these hosts have none of a job's processes or shared memory. */
  void assertClean(String... hosts) {
    for (String host : hosts) {
      // A second look could find the shell of a login that the job's end has overtaken.
      List<String> left = new ArrayList<>();
      eventually(
          () -> {
            left.clear();
            left.addAll(leftovers(host));
            return left.isEmpty();
          });
      assertThat(left).as("what is left on " + host).isEmpty();
      assertThat(on(host, "ls", "-A", "/dev/shm").run().out()).isEmpty();
    }
  }

  List<ProcessHandle> processes(String host) {
    return Product.command("ip", "netns", "pids", namespace(host)).run().lines().stream()
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
        .toList();
  }

  private List<String> leftovers(String host) {
    return processes(host).stream()
        .flatMap(process -> process.info().commandLine().stream())
        .filter(line -> !line.matches("\\S*(sshd|slurmd)\\b.*"))
        .toList();
  }

  /** Returns once the condition holds, or after half a minute. */
  static void eventually(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!condition.getAsBoolean() && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
  }

  /** Writes a file under {@link #folder}; one that begins with #! is made executable. */
  public Path write(String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
      String mode = text.startsWith("#!") ? "rwx------" : "rw-------";
      return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void append(String name, String text) {
    try {
      Files.writeString(folder.resolve(name), text, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String read(String name) {
    return read(folder.resolve(name));
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      keeper.getOutputStream().close();
      keeper.onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
