package jmpi.launcher.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import jmpi.launcher.job.RunningJob;
import jmpi.launcher.lifecycle.JobStatus;
import jmpi.launcher.protocol.Daemons;
import org.jspecify.annotations.Nullable;

/**
 * A job's end of {@code jmpirun list} and {@code jmpirun resize}. A caller sends one line and reads
 * one; both are text, since the two jmpiruns may be of different versions.
 */
public final class JobSocket implements AutoCloseable {
  static final String STATUS = "status";
  static final String RESIZE = "resize ";
  static final String YES = "yes ";
  static final String NO = "no ";

  /** A job that is over sooner is spared the cost. */
  private static final long OPEN_AFTER_MILLIS = 700;

  private static final long CHECK_MILLIS = 50;
  private static final int MAX_REQUEST_BYTES = 64;

  private final String id;
  private final List<String> command;
  private final Consumer<String> complain;
  private final long startNanos = System.nanoTime();
  private volatile RunningJob job;
  private @Nullable ServerSocketChannel server;
  private @Nullable Path file;
  private boolean closed;

  /** Opens in the background, and complains if it cannot. */
  public JobSocket(String id, List<String> command, RunningJob job, Consumer<String> complain) {
    this.id = id;
    this.command = command;
    this.job = job;
    this.complain = complain;
    Daemons.start("jmpi-socket", this::serve);
  }

  /** Speaks for a job that has been restarted. */
  public void follow(RunningJob restarted) {
    job = restarted;
  }

  private void serve() throws InterruptedException {
    Thread.sleep(OPEN_AFTER_MILLIS);
    ServerSocketChannel opened = open();
    try {
      while (opened != null) {
        SocketChannel caller = opened.accept();
        Daemons.start("jmpi-caller", () -> answer(caller));
      }
    } catch (IOException closedWithTheJob) {
      // Nobody is left to ask about.
    }
  }

  private synchronized @Nullable ServerSocketChannel open() {
    if (closed) {
      return null;
    }
    try {
      Path folder = JobsFolder.open();
      // Under its real name only once it listens, or list would take it for a dead job's.
      Path hidden = folder.resolve("." + id);
      server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
      server.bind(UnixDomainSocketAddress.of(hidden));
      file = Files.move(hidden, folder.resolve(id));
      return server;
    } catch (IOException | UnsupportedOperationException e) {
      complain.accept("jmpirun list and resize will not find this job: " + e.getMessage());
      return null;
    }
  }

  private void answer(SocketChannel caller) throws InterruptedException {
    try (caller) {
      String request =
          new String(Channels.newInputStream(caller).readNBytes(MAX_REQUEST_BYTES), UTF_8);
      String answer;
      if (request.equals(STATUS)) {
        answer = status();
      } else if (request.matches(RESIZE + "[1-9][0-9]{0,8}")) {
        answer = resize(Integer.parseInt(request.substring(RESIZE.length())));
      } else {
        answer = NO + "its jmpirun is of another version";
      }
      Channels.newOutputStream(caller).write(answer.getBytes(UTF_8));
    } catch (IOException ignored) {
      // The caller has stopped waiting.
    }
  }

  private String status() {
    JobStatus state = job.status().orElse(new JobStatus(0, "-", "ending", List.of()));
    return String.join(
        "\t",
        id,
        Long.toString(ProcessHandle.current().pid()),
        Integer.toString(state.ranks()),
        state.range(),
        state.state(),
        Long.toString(TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos)),
        String.join(" ", command).replaceAll("\\p{Cc}", " "),
        String.join(",", state.hosts())); // For jmpiq, which frees only slots that are unused.
  }

  private String resize(int size) throws InterruptedException {
    RunningJob asked = job;
    BlockingQueue<String> answer = new LinkedBlockingQueue<>();
    asked.resize(size, (done, details) -> answer.add((done ? YES : NO) + details));
    String given = null;
    for (boolean over = false; given == null && !over; ) {
      over = asked.isOver();
      given = answer.poll(CHECK_MILLIS, TimeUnit.MILLISECONDS);
    }
    return given != null ? given : NO + "it has ended, or is restarting";
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (file != null) {
      file.toFile().delete();
    }
    if (server != null) {
      Daemons.close(server);
    }
  }
}
