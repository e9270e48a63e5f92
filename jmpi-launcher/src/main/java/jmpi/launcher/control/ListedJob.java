package jmpi.launcher.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.LaunchException;

/**
 * One of the user's running jobs, as another jmpirun sees it.
 *
 * @param columns what the job says of itself, under {@link #HEADER}
 */
record ListedJob(Path socket, List<String> columns) {
  static final List<String> HEADER =
      List.of("job", "pid", "ranks", "sizes", "state", "seconds", "program");

  private static final long STATUS_MILLIS = 3000;
  private static final int MAX_ANSWER_BYTES = 1 << 20;

  /** All of them, by id. Sockets that killed jobs have left behind are removed. */
  static List<ListedJob> all() throws InterruptedException {
    List<ListedJob> jobs = new ArrayList<>();
    try (Stream<Path> files = Files.list(JobsFolder.open())) {
      for (Path socket : files.sorted().toList()) {
        if (socket.toFile().getName().matches("[0-9a-f]{16}")) {
          of(socket).ifPresent(jobs::add);
        }
      }
    } catch (IOException e) {
      throw LaunchException.failure("cannot look for jobs: " + e.getMessage());
    }
    return jobs;
  }

  private static Optional<ListedJob> of(Path socket) throws InterruptedException {
    try {
      String id = socket.toFile().getName();
      String status =
          call(socket, JobSocket.STATUS, STATUS_MILLIS).orElse(id + "\t-\t-\t-\tno answer\t-\t-");
      List<String> columns = List.of(status.split("\t", -1));
      return columns.size() < HEADER.size()
          ? Optional.empty()
          : Optional.of(new ListedJob(socket, columns.subList(0, HEADER.size())));
    } catch (IOException e) {
      // A plain file or a folder refuses a connection too, and is the user's.
      if (e instanceof ConnectException
          && !Files.isRegularFile(socket)
          && !Files.isDirectory(socket)) {
        socket.toFile().delete();
      }
      return Optional.empty();
    }
  }

  /** A job's answer, or none if the time runs out. */
  static Optional<String> call(Path socket, String request, long millis)
      throws IOException, InterruptedException {
    try (SocketChannel job = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      Channels.newOutputStream(job).write(request.getBytes(UTF_8));
      job.shutdownOutput();
      FutureTask<byte[]> answer =
          new FutureTask<>(() -> Channels.newInputStream(job).readNBytes(MAX_ANSWER_BYTES));
      Daemons.start("jmpi-answer", answer::run);
      return Optional.of(new String(answer.get(millis, TimeUnit.MILLISECONDS), UTF_8));
    } catch (ExecutionException e) {
      throw new IOException(e);
    } catch (TimeoutException e) {
      return Optional.empty();
    }
  }

  String id() {
    return columns.getFirst();
  }

  String pid() {
    return columns.get(1);
  }
}
