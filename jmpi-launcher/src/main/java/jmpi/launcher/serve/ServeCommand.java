package jmpi.launcher.serve;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.ssh.Sshd;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command {@code jmpirun serve}; docs/serve.md is its manual. */
@Command(
    name = "jmpirun serve",
    description = {
      "An SSH server that takes only keys, and runs each command as the user who started it.",
      ""
    },
    sortOptions = false,
    sortSynopsis = false,
    usageHelpWidth = 100)
public final class ServeCommand {
  private static final int MAX_PORT = 65_535;

  @Option(
      names = "--host-key",
      required = true,
      paramLabel = "FILE",
      description = "The server's private key, with no passphrase.")
  Path hostKey = Path.of("");

  @Option(
      names = "--authorized-keys",
      required = true,
      paramLabel = "FILE",
      description = "The public keys that may log in, one a line. Read again at each login.")
  Path authorizedKeys = Path.of("");

  @Option(names = "--port", paramLabel = "N", description = "Default: 2222. 0 takes a free one.")
  int port = 2222;

  @Option(names = "--listen", paramLabel = "ADDRESS", description = "Default: every address.")
  @Nullable String listen;

  @Option(
      names = {"--help", "-h"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  /** Serves until a signal ends the JVM. */
  public int run(List<String> arguments) throws InterruptedException {
    CommandLine parser = new CommandLine(this).setExpandAtFiles(false);
    try {
      parser.parseArgs(arguments.toArray(String[]::new));
    } catch (ParameterException e) {
      throw LaunchException.usage(
          "serve: %s; see jmpirun serve --help. To run a program of that name: jmpirun -- serve"
              .formatted(e.getMessage()));
    }
    if (help) {
      System.out.print(parser.getUsageMessage(CommandLine.Help.Ansi.OFF));
      return 0;
    }
    Server server = start();
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    System.out.println("jmpirun serve: listening on " + Server.describe(server.address()));
    new CountDownLatch(1).await();
    return 0;
  }

  private Server start() {
    InetSocketAddress address = address();
    Sshd.prepare();
    List<KeyPair> keys = HostKeys.read(hostKey);
    AuthorizedKeys authorized = new AuthorizedKeys(authorizedKeys);
    authorized.check();
    try {
      return new Server(address, keys, authorized);
    } catch (IOException e) {
      throw LaunchException.failure(
          "cannot listen on %s: %s; choose another --port or --listen"
              .formatted(Server.describe(address), e.getMessage()));
    }
  }

  private InetSocketAddress address() {
    if (port < 0 || port > MAX_PORT) {
      throw LaunchException.usage("--port takes 0 to 65535, not " + port);
    }
    try {
      return listen == null
          ? new InetSocketAddress(port)
          : new InetSocketAddress(InetAddress.getByName(listen), port);
    } catch (UnknownHostException e) {
      throw LaunchException.usage("--listen takes an address of this host, not '" + listen + "'");
    }
  }
}
