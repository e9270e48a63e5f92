package jmpi.tests.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jmpi.tests.Product;
import jmpi.tests.Running;
import jmpi.tests.cluster.TestHosts;
import jmpi.tests.elastic.Breather;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * On the test hosts. A host is on while an sshd of this test's runs on it, so "off" ends only that,
 * and wake packets go to the broadcast address of the test hosts' own network.
 */
class PowerTest {
  private static final int SSH_PORT = 2200;

  private final TestHosts hosts = TestHosts.shared();
  private final Path folder = Files.createTempDirectory(hosts.folder(), "power");
  private final TestQueue queue = new TestQueue(folder.resolve("queue"), c -> hosts.on("head", c));
  private final List<Running> cards = new ArrayList<>();

  PowerTest() throws IOException {}

  @AfterEach
  void stop() {
    queue.close();
    cards.forEach(Running::close);
  }

  private void plugIn(String host, String mac) {
    List<Object> sshd =
        List.of(
            "/usr/sbin/sshd",
            "-De",
            "-f",
            hosts.folder().resolve("sshd_config"),
            "-p",
            SSH_PORT,
            "-oPidFile=" + folder.resolve(host));
    cards.add(hosts.on(host, Product.command(Product.java(), Firmware.class, mac, sshd)).start());
    cards.getLast().until(() -> !TestQueue.read(folder.resolve(host)).isEmpty(), "its sshd");
  }

  private void awaitAllOff() {
    cards.forEach(
        card -> card.until(() -> card.handle().children().findAny().isEmpty(), "no sshd"));
  }

  /** n2 is woken by a packet. n1 has a command that fails, and so never comes up again. */
  private void start(String more) throws IOException {
    plugIn("n1", "02:00:00:00:00:01");
    plugIn("n2", "02:00:00:00:00:02");
    String settings =
        """
        off = "kill $(cat %s/{host})"
        broadcast = "10.77.0.255:%d"
        on = "echo {host} has no power; false"
        mac = { n2 = "02:00:00:00:00:02" }
        stage-seconds = 0
        """
            .formatted(folder, Firmware.PORT);
    Path file = Files.writeString(folder.resolve("power.toml"), settings + more);
    String lines = "n1 slots=1 port=%d\nn2 slots=1 port=%1$d\n".formatted(SSH_PORT);
    queue.start(
        "--hostfile", Files.writeString(folder.resolve("hosts"), lines), "--power-file", file);
  }

  @Test
  void idleHostsGoOffAndAJobGetsAnotherIfTheFirstDoesNotWake() throws IOException {
    start("idle-seconds = 0\nattempts = 2\nbusy-watts = 200\nidle-watts = 80\n");
    queue.awaitLog("host n1: off");
    queue.awaitLog("host n2: off");
    awaitAllOff();

    queue.run("submit", "hostname");
    queue.awaitLog(
        "host n1: starting", "host n1: starting", "host n1: failed", "host n2: starting");
    queue.awaitLog("host n2: on", "job 1 starts on n2:1", "job 1: done", "host n2: off");

    assertThat(queue.log()).anyMatch(line -> line.endsWith("status 1: n1 has no power"));
    assertThat(queue.read(1, "stdout")).isEqualTo("n2\n");
    assertThat(cards).extracting(Running::out).containsExactly("", "woken\n");
    assertThat(queue.report().get("modelled_saved_kwh").getAsDouble()).isPositive();
  }

  @Test
  void aRestartedQueueDoesNotRepeatAnOldOrderToGoOff() throws IOException {
    Path orders = folder.resolve("orders");
    String commands =
        "off = 'echo {host} >>%s'\non = 'true {host}'\ncheck = 'true {host}'\n".formatted(orders);
    Path file = Files.writeString(folder.resolve("power.toml"), commands + "idle-seconds = 0\n");
    Path hostfile = Files.writeString(folder.resolve("hosts"), "n1 slots=1\n");
    queue.start("--hostfile", hostfile, "--power-file", file);
    queue.until(() -> TestQueue.read(orders).equals("n1\n"), "the order");
    queue.kill();

    Files.writeString(file, commands + "always-on = 'n1'\ntimeout-seconds = 1\n");
    queue.start();
    queue.awaitLog("host n1: on");
    assertThat(TestQueue.read(orders)).isEqualTo("n1\n");
  }

  @Test
  void onBatteryAJobSavesAndHostsGoOffAndWithTheMainsItResumes() throws IOException {
    try (TestUps ups = new TestUps(hosts)) {
      start(
          """
          ups = "%s"
          ups-poll-seconds = 0.1
          notice = '(echo "$JMPIQ_POWER $JMPIQ_JOBS"; cat) >>%s/mail'
          always-on = "n2"
          """
              .formatted(TestUps.ADDRESS, folder));
      queue.run("submit", Breather.class, folder);
      queue.awaitOutput(1, "FRESH");
      assertThat(queue.jmpiq("power", "off", "head,n[2-2]").run().exitedWith(1).err())
          .contains("head off: it is this machine", "n2 off: it is listed in always-on");

      ups.report("OB DISCHRG");
      queue.awaitLog(
          "on battery; jobs hit: 1",
          "job 1 waits",
          "host n1: off",
          "host n2: stopping",
          "host n2: off");
      assertThat(queue.read(1, "exit.1")).isEqualTo("75\n");
      awaitAllOff();

      Files.createFile(folder.resolve("finish"));
      ups.report("OL CHRG");
      queue.awaitLog("the mains are back", "host n2: on", "job 1: done");
    }
    assertThat(queue.read(1, "stdout")).containsSubsequence("FRESH", "RESTORED");
    queue.until(
        () -> TestQueue.read(folder.resolve("mail")).contains("mains are back"), "the mail");
    assertThat(TestQueue.read(folder.resolve("mail")))
        .containsSubsequence("battery 1\n", "jobs hit: 1", "job 1: ", "Breather", "mains 1\n");
  }
}
