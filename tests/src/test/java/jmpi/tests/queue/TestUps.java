package jmpi.tests.queue;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jmpi.tests.Product;
import jmpi.tests.Running;
import jmpi.tests.cluster.TestHosts;

/**
 * Network UPS Tools' server and its dummy-ups driver, on the test hosts' head. Its monitor, which
 * is what would shut a machine down, is never started.
 */
final class TestUps implements AutoCloseable {
  static final String ADDRESS = "dummy@127.0.0.1:4493";

  private static final String DRIVER = "/lib/nut/dummy-ups";

  private final TestHosts hosts;
  private final Path folder;
  private final List<Running> daemons = new ArrayList<>();

  TestUps(TestHosts hosts) throws IOException {
    Product.require(Files.isExecutable(Path.of(DRIVER)), "nut-server");
    this.hosts = hosts;
    folder = Files.createTempDirectory(hosts.folder(), "nut");
    Files.writeString(folder.resolve("nut.conf"), "MODE=standalone\n");
    Files.writeString(folder.resolve("upsd.conf"), "LISTEN 127.0.0.1 4493\nMAXAGE 100\n");
    Files.writeString(folder.resolve("upsd.users"), "");
    Files.writeString(
        folder.resolve("ups.conf"),
        "pollinterval = 1\n[dummy]\ndriver = dummy-ups\nport = status.seq\n");
    report("OL");
    start(DRIVER, "-a", "dummy")
        .until(() -> Files.exists(folder.resolve("dummy-ups-dummy")), "its socket");
    start("upsd")
        .until(
            () ->
                hosts
                    .on("head", Product.command("upsc", ADDRESS, "ups.status"))
                    .run()
                    .out()
                    .equals("OL\n"),
            "the status OL");
  }

  /** The folder is /etc/nut to that process alone. */
  private Running start(String... words) {
    String script = "mount --bind \"$0\" /etc/nut && exec \"$@\" -u root -F";
    daemons.add(
        hosts
            .on(
                "head",
                Product.command("unshare", "--mount", "sh", "-c", script, folder, List.of(words)))
            .env("NUT_STATEPATH", folder)
            .env("NUT_ALTPIDPATH", folder)
            .start());
    return daemons.getLast();
  }

  void report(String status) throws IOException {
    Path next = Files.writeString(folder.resolve("next"), "ups.status: " + status + "\n");
    Files.move(next, folder.resolve("status.seq"), ATOMIC_MOVE);
  }

  @Override
  public void close() {
    daemons.forEach(Running::close);
  }
}
