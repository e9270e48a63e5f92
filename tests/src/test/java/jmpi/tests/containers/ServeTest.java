package jmpi.tests.containers;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import jmpi.tests.cluster.Hello;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** {@code jmpirun serve} on loopback, as a user that has no entry in /etc/passwd. */
class ServeTest {
  private static final String UID = "54321";

  private static Path folder;
  private static Running server;
  private static String port;

  @BeforeAll
  static void serve() throws IOException {
    List.of("ssh", "ssh-keygen", "setpriv").forEach(Product::requireCommand);
    Product.require(System.getProperty("user.name").equals("root"), "root, to change user");
    // That user may be unable to enter the checkout, and the JVM's temporary folder is in it.
    folder = Files.createTempDirectory(Path.of("/tmp"), "jmpi-serve-");
    shell(
        """
        cp -R "$1/bin" "$1/lib" .
        for key in host user stranger; do ssh-keygen -q -N '' -t ed25519 -f $key; done
        ssh-keygen -q -N '' -t ecdsa -f ecdsa
        ssh-keygen -q -N '' -t rsa -b 2048 -f rsa
        # As Windows saves it.
        { printf '\\357\\273\\277# ours\\n\\n'; cat user.pub; printf 'no-pty,restrict\\t'
          cat ecdsa.pub rsa.pub; } | sed 's/$/\\r/' >authorized
        echo "served $(cat host.pub)" >known
        mkdir -p home private/jmpi/tests && cp -R "$2/jmpi/tests/cluster" private/jmpi/tests/
        chown $3 home host && chmod -R a+rX bin lib authorized && chmod 755 . && chmod 700 private
        """,
        Product.home(),
        Product.testClasses(),
        UID);
    server = start();
    port = portOf(server);
    Files.writeString(
        folder.resolve("config"),
        """
        Host *
          HostKeyAlias served
          UserKnownHostsFile %s/known
          IdentitiesOnly yes
          IdentityAgent none
          BatchMode yes
        """
            .formatted(folder));
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
    if (folder != null) {
      Product.command("rm", "-rf", folder).run();
    }
  }

  private static void shell(String script, Object... arguments) {
    Product.command("sh", "-ec", script, "sh", List.of(arguments)).in(folder).run().succeeded();
  }

  private static Command serveWith(String hostKey, String authorized, String port) {
    return Product.command(
            folder.resolve("bin/jmpirun"),
            List.of("serve", "--listen", "127.0.0.1", "--port=" + port),
            List.of("--host-key", hostKey, "--authorized-keys", authorized))
        .in(folder);
  }

  private static Running start() {
    return serveWith("host", "authorized", "0")
        .under("setpriv", "--reuid", UID, "--regid", UID, "--clear-groups")
        .env("HOME", folder.resolve("home"))
        .env("XDG_CACHE_HOME", null)
        .start();
  }

  private static String portOf(Running running) {
    return running.awaitLines(1, "listening on 127.0.0.1:").getFirst().replaceAll(".*:", "");
  }

  private static Command ssh(String key, Object... words) {
    return sshAt(port, key, words);
  }

  private static Command sshAt(String port, String key, Object... words) {
    return Product.command(
            "ssh", "-F", "config", "-p", port, "-i", key, "any@127.0.0.1", List.of(words))
        .in(folder);
  }

  @Test
  void openSshRunsACommandAsTheServersUserWithItsStreamsAndStatus() {
    String input = "a line\n".repeat(500_000);
    Result result = ssh("user", "id -u >&2; cat; exit 7").input(input).run().exitedWith(7);
    assertThat(result.out().equals(input)).as("all input came back").isTrue();
    assertThat(result.err()).isEqualTo(UID + "\n");
    assertThat(ssh("ecdsa").input("echo shell").run().succeeded().out()).isEqualTo("shell\n");
    assertThat(ssh("rsa", "echo unread").input(input).run().succeeded().out())
        .isEqualTo("unread\n");
  }

  @Test
  void jmpirunStagesAProgramAndRunsItsRanksThere() {
    Result result =
        Product.jmpirun(
                List.of("--ssh-config", "config", "--ssh-option", "IdentityFile=user"),
                List.of("--host", "127.0.0.1 slots=2 port=" + port, "--timeout", 90),
                List.of("-cp", "private", Hello.class.getName()))
            .in(folder)
            .run()
            .succeeded();
    assertThat(result.out()).contains("rank 0 of 2", "rank 1 of 2");
    assertThat(folder.resolve("home/.cache/jmpi/copies-1")).isNotEmptyDirectory();
  }

  @Test
  void onlyAListedKeyLogsInAndTheListMayChange() throws IOException {
    assertThat(ssh("stranger", "true").run().exitedWith(255).err()).contains("denied (publickey)");
    server.until(() -> server.err().contains("refused the key SHA256:"), "the refusal");

    String key = Files.readString(folder.resolve("stranger.pub"));
    byte[] before = Files.readAllBytes(folder.resolve("authorized"));
    try {
      Files.writeString(folder.resolve("authorized"), "command=\"true\" " + key, APPEND);
      ssh("stranger", "true").run().exitedWith(255);
      Files.writeString(folder.resolve("authorized"), key, APPEND);
      ssh("stranger", "true").run().succeeded();
    } finally {
      Files.write(folder.resolve("authorized"), before);
    }
    ssh("stranger", "true").run().exitedWith(255);
  }

  @Test
  void thereIsNoTunnelAndNoTerminal() {
    assertThat(ssh("user", "-W", "127.0.0.1:" + port).run().exitedWith(255).out()).isEmpty();
    assertThat(ssh("user", "-tt", "true").run().err()).contains("PTY allocation request failed");
  }

  @Test
  void aCommandEndsWithItsClientAndWithTheServer() {
    String command = "sleep 100 & echo pid $!; wait";
    try (Running client = ssh("user", command).start()) {
      ProcessHandle sleeper = sleeper(client);
      client.handle().destroyForcibly();
      server.until(() -> sleeper.info().command().isEmpty(), "the command's end");
    }
    try (Running second = start();
        Running client = sshAt(portOf(second), "user", command).start()) {
      ProcessHandle sleeper = sleeper(client);
      second.handle().destroy();
      second.await();
      second.until(() -> sleeper.info().command().isEmpty(), "the command's end");
    }
  }

  private static ProcessHandle sleeper(Running client) {
    String pid = client.awaitLines(1, "pid ").getFirst().substring("pid ".length());
    return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
  }

  @Test
  void aWrongCallGetsOneMessage() {
    shell("{ echo '# ours'; printf 'from=\"a\" '; cat user.pub; } >limited");
    assertThat(serveWith("host", "limited", "0").run().exitedWith(2).err())
        .startsWith("jmpirun: limited:2: jmpirun serve cannot enforce the option 'from'")
        .hasLineCount(1);
    assertThat(serveWith("host.pub", "authorized", "0").run().exitedWith(2).err())
        .startsWith("jmpirun: host key host.pub is not a private key")
        .hasLineCount(1);
    assertThat(serveWith("host", "authorized", port).run().exitedWith(1).err())
        .startsWith("jmpirun: cannot listen on 127.0.0.1:" + port)
        .hasLineCount(1);
  }

  @Test
  void afterAnOptionServeIsStillAProgram() {
    shell("printf '#!/bin/sh\\necho mine\\n' >private/serve; chmod +x private/serve");
    Command job = Product.jmpirun("-np", 1, "serve").in(folder.resolve("private"));
    assertThat(job.run().succeeded().out()).isEqualTo("mine\n");
  }
}
