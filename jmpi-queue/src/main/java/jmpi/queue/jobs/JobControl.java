package jmpi.queue.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import jmpi.queue.core.QueueState;
import jmpi.queue.core.SizeRange;

/** The control socket of a job's jmpirun, which {@code jmpirun list} and {@code resize} use too. */
final class JobControl {
  private static final int RANKS = 2;
  private static final int SIZES = 3;
  private static final int STATE = 4;
  private static final int HOSTS = 7;

  /**
   * How a job stands.
   *
   * @param max the most ranks that it takes, if it is malleable
   * @param hosts its ranks by host, with those that are joining or leaving
   */
  record Status(int ranks, OptionalInt max, boolean running, Map<String, Integer> hosts) {
    /** Whether no rank is joining or leaving. */
    boolean isSteady() {
      return running && QueueState.total(hosts) == ranks;
    }
  }

  private final Path link;

  JobControl(JobFolder folder) {
    link = folder.control();
  }

  /** Nothing while jmpirun is starting or ending. */
  Optional<Status> status() {
    String[] columns;
    try {
      columns = call("status").split("\t", -1);
    } catch (IOException e) {
      return Optional.empty();
    }
    if (columns.length <= HOSTS || columns[HOSTS].isEmpty()) {
      return Optional.empty();
    }
    Map<String, Integer> hosts = new LinkedHashMap<>();
    for (String host : columns[HOSTS].split(",", -1)) {
      hosts.merge(host, 1, Integer::sum);
    }
    int ranks = Integer.parseInt(columns[RANKS]);
    return Optional.of(
        new Status(ranks, max(columns[SIZES]), columns[STATE].equals("running"), hosts));
  }

  /** The sizes are like "1-8", "2+" or "fixed". */
  private static OptionalInt max(String sizes) {
    if (sizes.matches("[0-9]+-[0-9]+")) {
      return OptionalInt.of(Integer.parseInt(sizes.substring(sizes.indexOf('-') + 1)));
    }
    return sizes.endsWith("+") ? OptionalInt.of(SizeRange.MOST) : OptionalInt.empty();
  }

  /** Waits until the job has that size or has refused it, and gives the reason for a refusal. */
  Optional<String> resize(int size) {
    try {
      String answer = call("resize " + size);
      return answer.startsWith("yes")
          ? Optional.empty()
          : Optional.of(answer.isEmpty() ? "it has ended" : answer.replaceFirst("^no ", ""));
    } catch (IOException e) {
      return Optional.of("its jmpirun does not answer");
    }
  }

  private String call(String request) throws IOException {
    try (DirectoryStream<Path> sockets =
        Files.newDirectoryStream(Files.readSymbolicLink(link), "[!.]*")) {
      var found = sockets.iterator();
      if (!found.hasNext()) {
        throw new IOException("no socket yet");
      }
      try (SocketChannel job = SocketChannel.open(UnixDomainSocketAddress.of(found.next()))) {
        Channels.newOutputStream(job).write(request.getBytes(UTF_8));
        job.shutdownOutput();
        return new String(Channels.newInputStream(job).readAllBytes(), UTF_8);
      }
    }
  }
}
