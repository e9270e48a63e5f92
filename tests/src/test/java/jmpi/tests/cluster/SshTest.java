package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each alias in a configuration is one way of logging in, so that one job tries many. */
class SshTest {
  private static final String CONFIG = "head/.ssh/config";

  private final TestHosts hosts = TestHosts.shared();

  @AfterEach
  void forgetTheConfiguration() throws IOException {
    Files.deleteIfExists(hosts.folder().resolve(CONFIG));
  }

  @Test
  void logsInWithEachKindOfKeyAndFollowsIncludeAndMatch() {
    key("rsa", "", "-t", "rsa", "-b", "2048");
    key("ecdsa", "", "-t", "ecdsa", "-m", "PEM");
    hosts
        .on("head", "ssh-keygen", "-q", "-N", "", "-t", "ed25519", "-f", "signed")
        .run()
        .succeeded();
    hosts.on("head", "ssh-keygen", "-s", "authority", "-I", "i", "-n", "root", "signed").run();
    hosts.write("head/.ssh/more", "Host by-ecdsa\n HostName n2\n IdentityFile %d/../ecdsa\n");
    hosts.write(
        CONFIG,
        """
        Include more
        Match originalhost by-rsa
          HostName n1
          User bash
          Port 2222
          IdentityFile ~/../rsa
        Host by-certificate
          HostName n3
          IdentityFile ~/../signed
        """);
    String whoAndWhere = "echo $USER $(hostname) ${SSH_CONNECTION##* }";
    assertThat(
            run("by-rsa,by-ecdsa,by-certificate", "sh", "-c", whoAndWhere)
                .run()
                .succeeded()
                .lines())
        .containsExactlyInAnyOrder("bash n1 2222", "root n2 22", "root n3 22");
  }

  @Test
  void openMpisParametersChooseTheCommandAndPortAndGenvallPassesVariables() {
    List<String> mca =
        List.of(
            "-mca", "plm_rsh_agent", "ssh : rsh", "-mca", "plm_rsh_args", "-p 2222", "-genvall");
    Command job = hosts.jmpirun(mca, "-H", "n1", "sh", "-c", "echo ${SSH_CONNECTION##* } $A $HOME");

    assertThat(job.env("A", "passed").run().succeeded().lines())
        .containsExactly("2222 passed " + hosts.folder().resolve("n1"));
  }

  @Test
  void goesThroughJumpHostsAndProxyCommands() {
    hosts.write(
        CONFIG,
        """
        Host n1
          ProxyJump gate,bash@n4:2222
        Host n2
          ProxyJump gate
        Host proxied
          HostName n3
          ProxyCommand ssh -W %h:%p gate
        Host gate
          HostName n3
        """);
    String from = "echo $(hostname) ${SSH_CONNECTION%% *}";
    assertThat(run("n1,n2,proxied", "sh", "-c", from).run().succeeded().lines())
        .containsExactlyInAnyOrder("n1 10.77.0.4", "n2 10.77.0.3", "n3 10.77.0.3");
  }

  @Test
  void heedsTheProxyCommandOfAJumpHost() {
    hosts.write(
        CONFIG,
        """
        Host n1
          ProxyJump gate
        Host gate
          HostName n2
          ProxyCommand sh -c 'echo used >proxy-log; exec ssh -W %h:%p n3'
        """);
    assertThat(run("n1", "hostname").run().succeeded().lines()).containsExactly("n1");
    assertThat(hosts.read("proxy-log")).contains("used");
  }

  @Test
  void asksForAPassphraseOnceAndOnlyForAKeyThatIsAccepted() {
    key("locked", "open sesame", "-t", "ed25519", "-a", "1");
    hosts
        .on("head", "ssh-keygen", "-q", "-N", "other", "-a", "1", "-t", "ed25519", "-f", "unwanted")
        .run();
    hosts.write(CONFIG, "IdentityFile ~/../unwanted\nIdentityFile ~/../locked\n");
    assertThat(run("n1", "true").run().exitedWith(1).err()).contains("locked", "ssh-add");

    Path askpass = hosts.write("askpass", "#!/bin/sh\necho \"$1\" >>asked\necho 'open sesame'\n");
    run("n1,n2", "true")
        .env("SSH_ASKPASS", askpass)
        .env("SSH_ASKPASS_REQUIRE", "force")
        .run()
        .succeeded();
    assertThat(hosts.read("asked").lines()).singleElement().asString().contains("locked");

    String piped = "'" + Product.home().resolve("bin/jmpirun") + "' -host n1 hostname | cat";
    try (Running terminal = hosts.on("head", "script", "-qec", piped, "/dev/null").start()) {
      terminal.until(() -> terminal.out().contains("Enter passphrase"), "the prompt");
      terminal.endInput("open sesame\n");
      assertThat(terminal.await().succeeded().out()).contains("n1").doesNotContain("sesame");
    }
  }

  @Test
  void usesTheKeysOfSshAgent() {
    key("held", "", "-t", "rsa", "-b", "2048");
    hosts.write(CONFIG, "IdentityFile ~/../absent\nHost n2\n IdentitiesOnly yes\n");
    Path socket = hosts.folder().resolve("agent");
    try (Running agent = hosts.on("head", "ssh-agent", "-D", "-a", socket).start()) {
      agent.awaitLines(1, "Agent pid");
      hosts.on("head", "ssh-add", "held").env("SSH_AUTH_SOCK", socket).run().succeeded();
      Result run = run("n1,n2", "--check-hosts").env("SSH_AUTH_SOCK", socket).run();
      assertThat(refusals(run)).containsOnlyKeys("n2");
    }
  }

  @Test
  void signsForACertificateInAFileWithItsKeyInTheAgentAndAsksNothing() {
    Path socket = hosts.folder().resolve("signing-agent");
    try (Running agent = hosts.on("head", "ssh-agent", "-D", "-a", socket).start()) {
      agent.awaitLines(1, "Agent pid");
      String renew =
          """
          for type in ed25519 rsa; do
            ssh-keygen -q -N '' -t $type -b 2048 -f renewed-$type && ssh-add renewed-$type
            ssh-keygen -s authority -I i -n root renewed-$type
          done
          ssh-keygen -p -P '' -N secret -a 1 -f renewed-ed25519 && rm renewed-rsa
          """;
      hosts.on("head", "sh", "-ec", renew).env("SSH_AUTH_SOCK", socket).run().succeeded();
      hosts.write(
          CONFIG,
          """
          IdentitiesOnly yes
          Host n1
            IdentityFile ~/../renewed-ed25519
          Host n2
            IdentityFile ~/../renewed-rsa
          """);
      run("n1,n2", "true")
          .env("SSH_AUTH_SOCK", socket)
          .env("PATH", pathWhereSshCannotLogIn())
          .run()
          .succeeded();
    }
  }

  @Test
  void trustsAnAuthorityThatNamesNoPort() {
    hosts.write("kh/portless", "@cert-authority cert* " + hosts.read("authority.pub"));
    hosts.append("etc-hosts", "10.77.0.1 certified\n");
    hosts.write(CONFIG, "Port 2222\nUserKnownHostsFile ~/../kh/portless\n");
    Result run = run("certified", "hostname").env("PATH", pathWhereSshCannotLogIn()).run();
    assertThat(run.succeeded().lines()).containsExactly("n1");
  }

  @Test
  void leavesToSshWhatOnlyItCanDo() {
    key("tokened-head", "", "-t", "ed25519");
    key("bound", "", "-t", "ed25519");
    hosts.write("kh/signer", "@cert-authority certified " + hosts.read("authority.pub"));
    hosts.write("kh/any-port", "[n4]:* " + hosts.read("host_ed25519.pub"));
    hosts.write(
        CONFIG,
        """
        Host n1
          ProxyJump %r@n5
        Host n2
          IdentityFile ~/../tokened-%L
        Host n3
          IdentityFile ~/../absent
          HostKeyAlias certified
          UserKnownHostsFile ~/../kh/signer
        Host n4
          Port 2222
          UserKnownHostsFile ~/../kh/any-port
        """);
    Path socket = hosts.folder().resolve("binding-agent");
    try (Running agent = hosts.on("head", "ssh-agent", "-D", "-a", socket).start()) {
      agent.awaitLines(1, "Agent pid");
      hosts
          .on("head", "ssh-add", "-H", "kh/signer", "-h", "certified", "bound")
          .env("SSH_AUTH_SOCK", socket)
          .run()
          .succeeded();
      Result run = run("n1,n2,n3,n4", "hostname").env("SSH_AUTH_SOCK", socket).run();
      assertThat(run.succeeded().lines()).containsExactlyInAnyOrder("n1", "n2", "n3", "n4");
    }
  }

  @Test
  void judgesHostKeysAsSshDoes() {
    String own = hosts.read("host_ed25519.pub");
    hosts.write("kh/hashed", "n1 " + hosts.read("host_ecdsa.pub"));
    hosts.on("head", "ssh-keygen", "-H", "-f", "kh/hashed").run().succeeded();
    hosts.write("kh/authority", "@cert-authority cert* " + hosts.read("authority.pub"));
    hosts.write("kh/changed", "# old\nn1 " + hosts.read("authority.pub"));
    hosts.write("kh/revoked", "n1 " + own + "@revoked * " + own);
    hosts.write(
        CONFIG,
        """
        Host certified misnamed
          UserKnownHostsFile ~/../kh/authority
        Host certified
          HostKeyAlias certified
        Host misnamed
          HostKeyAlias certain
        Host new changed
          StrictHostKeyChecking accept-new
          HashKnownHosts yes
        Host *
          HostName n1
          UserKnownHostsFile ~/../kh/%n
        """);
    Map<String, String> refusals =
        refusals(
            run("hashed,certified,misnamed,new,unknown,changed,revoked", "--check-hosts").run());
    assertThat(refusals).containsOnlyKeys("misnamed", "unknown", "changed", "revoked");
    assertThat(refusals.get("unknown")).contains("SHA256:", "StrictHostKeyChecking=accept-new");
    assertThat(refusals.get("changed")).contains("has changed", "changed:2", "ssh-keygen -f");
    assertThat(refusals.get("revoked")).contains("is revoked");
    assertThat(hosts.read("kh/new")).startsWith("|1|");
    hosts.on("head", "ssh", "-o", "StrictHostKeyChecking=yes", "new", "true").run().succeeded();

    run("unknown,changed", "--ssh-option", "StrictHostKeyChecking=no", "true").run().succeeded();
  }

  @Test
  void readsAPlainConfigurationWhereThereIsNoSsh() throws IOException {
    Path config = hosts.write("plain", "Host alias\n  HostName n2\n  User bash\n  Port 2222\n");
    Path launcher = Product.home().resolve("lib/tools/jmpi-launcher.jar");
    Result run =
        hosts
            .on(
                "head",
                List.of("PATH=" + Files.createDirectory(hosts.folder().resolve("empty"))),
                List.of(Product.java(), "-jar", launcher, "--ssh-config", config, "-host", "alias"),
                List.of("/bin/sh", "-c", "echo $USER $(hostname) ${SSH_CONNECTION##* }"))
            .run();
    assertThat(run.succeeded().lines()).containsExactly("bash n2 2222");
  }

  /** With this, only the built-in client can have made a login. */
  private String pathWhereSshCannotLogIn() {
    String script =
        """
        #!/bin/sh
        PATH=${PATH#*:}
        case " $* " in *" -G "*) exec ssh "$@" ;; *) exit 255 ;; esac
        """;
    return hosts.write("no-login/ssh", script).getParent() + ":" + System.getenv("PATH");
  }

  /** Makes a key that all hosts accept. */
  private void key(String name, String passphrase, String... kind) {
    hosts
        .on("head", "ssh-keygen", "-q", "-N", passphrase, "-f", name, List.of(kind))
        .run()
        .succeeded();
    hosts.append("authorized_keys", hosts.read(name + ".pub"));
  }

  private Command run(String aliases, String... rest) {
    return hosts.jmpirun("-host", aliases, List.of(rest));
  }

  /** The message of --check-hosts about each host that it could not use. */
  private static Map<String, String> refusals(Result run) {
    assertThat(run.lines()).as(run.err()).isNotEmpty();
    return run.messages().stream()
        .collect(Collectors.toMap(line -> line.split(": ", -1)[1], line -> line));
  }
}
