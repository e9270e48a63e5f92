package jmpi.internal.bench.peers;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.text.CommandException;

/** libfabric's own ping-pong, which shows what a provider can do with no MPI above it. */
record FiPingpong(Path program) {
  static final String NAME = "fi_pingpong";

  /** Its mean includes making the connection, which many round trips hide. */
  private static final int LEAST_TRIPS = 10;

  static Optional<FiPingpong> find(String searchPath, List<Path> prefixes) {
    return Stream.concat(
            Stream.of(searchPath.split(File.pathSeparator, -1)).map(Path::of),
            prefixes.stream().map(prefix -> prefix.resolve("bin")))
        .map(folder -> folder.resolve(NAME).toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst()
        .map(FiPingpong::new);
  }

  /** The microseconds of half a round trip, on the type of endpoint that jmpi uses. */
  double time(int bytes, long trips, Duration limit) {
    String port = freePort();
    List<String> options = new ArrayList<>(List.of(program.toString(), "-e", "rdm"));
    options.addAll(List.of("-S", "" + bytes, "-I", "" + Math.max(trips, LEAST_TRIPS)));
    FutureTask<Invocation.Outcome> server =
        new FutureTask<>(() -> invocation(options, limit, "-B", port).run(_ -> {}, _ -> {}));
    Thread serving = Thread.ofPlatform().daemon().start(server);
    try {
      List<String> lines = new ArrayList<>();
      Invocation.Outcome client;
      do {
        client = invocation(options, limit, "-P", port, "127.0.0.1").run(lines::add, _ -> {});
      } while (client.failure().contains("Connection refused") && !server.isDone());
      if (!client.succeeded() || lines.isEmpty()) {
        throw CommandException.failed("%s", client.failure());
      }
      // The last two columns are usec/xfer and Mxfers/sec.
      String[] cells = lines.getLast().strip().split("\\s+", -1);
      return Double.parseDouble(cells[cells.length - 2]);
    } finally {
      serving.interrupt();
      join(serving);
    }
  }

  private static Invocation invocation(List<String> options, Duration limit, String... more) {
    List<String> command = Stream.concat(options.stream(), Stream.of(more)).toList();
    return new Invocation(command, Transport.OFI.variables(), Path.of("").toAbsolutePath(), limit);
  }

  private static String freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return Integer.toString(socket.getLocalPort());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
