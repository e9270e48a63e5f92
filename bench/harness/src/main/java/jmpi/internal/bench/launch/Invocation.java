package jmpi.internal.bench.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import jmpi.internal.text.CommandException;

/**
 * A command to run with no shell in between. It ends by its time limit, or with this JVM.
 *
 * @param environment variables to add to ours
 * @param cluster whose launcher pod runs it, in its own folder and environment; else we do
 */
public record Invocation(
    List<String> command,
    Map<String, String> environment,
    Path folder,
    Duration limit,
    Optional<MpiCluster> cluster) {
  private static final int MAX_LINE = 1 << 16;
  private static final String WRONG_CALL = "exit status " + CommandException.BAD_INPUT + ": ";

  /** How long a launcher gets to end its ranks, and a stray child to let go of the output. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  /** A command on this machine. */
  public Invocation(
      List<String> command, Map<String, String> environment, Path folder, Duration limit) {
    this(command, environment, folder, limit, Optional.empty());
  }

  /** A command in our folder and environment. */
  public Invocation(List<String> command, Duration limit) {
    this(command, Map.of(), Path.of("").toAbsolutePath(), limit);
  }

  /**
   * How a command ended.
   *
   * @param seconds from start to exit
   * @param failure empty after exit status 0, else the cause and the start of standard error
   */
  public record Outcome(double seconds, String failure) {
    /** Whether the command exited by itself, with status 0. */
    public boolean succeeded() {
      return failure.isEmpty();
    }
  }

  /** Runs to the end and returns the lines of standard output, or fails naming {@code what}. */
  public List<String> linesOrFail(String what) {
    List<String> lines = new ArrayList<>();
    Outcome outcome = run(lines::add, _ -> {});
    if (outcome.failure.startsWith(WRONG_CALL)) {
      throw CommandException.badInput("%s", outcome.failure.substring(WRONG_CALL.length()));
    }
    if (!outcome.succeeded()) {
      throw CommandException.failed("%s failed: %s", what, outcome.failure);
    }
    return lines;
  }

  /** Runs to the end, handing over each line of output as it comes, on the calling thread. */
  public Outcome run(Consumer<String> out, Consumer<String> err) {
    if (cluster.isPresent()) {
      return new PodRun(cluster.get(), command, limit).run(out, err);
    }
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    long start = System.nanoTime();
    Process process;
    try {
      process = builder.start();
      process.getOutputStream().close();
    } catch (IOException e) {
      return new Outcome(0, String.valueOf(e.getMessage()));
    }
    try (Cleanup _ = new Cleanup(() -> end(process))) {
      return new Watch(process, start, out, err).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw CommandException.failed("interrupted");
    }
  }

  private static void end(Process process) {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.toHandle().destroy();
    try {
      process.waitFor(GRACE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /** One running process. Its streams and its exit each report through a queue. */
  private final class Watch {
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>(1024);
    private final ErrorLines errors = new ErrorLines();
    private final Process process;
    private final long start;
    private long deadline;
    private long exit;
    private boolean exited;
    private int openStreams = 2;

    Watch(Process process, long start, Consumer<String> out, Consumer<String> err) {
      this.process = process;
      this.start = start;
      this.deadline = start + limit.toNanos();
      Thread.ofPlatform().daemon().start(() -> pump(process.getInputStream(), out));
      Thread.ofPlatform()
          .daemon()
          .start(() -> pump(process.getErrorStream(), err.andThen(errors::keep)));
      Thread.ofPlatform().daemon().start(this::reportExit);
    }

    Outcome await() throws InterruptedException {
      while ((!exited || openStreams > 0) && deadline - System.nanoTime() > 0) {
        Runnable event = events.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        if (event != null) {
          event.run();
        }
      }
      if (!exited) {
        return errors.failure(limit.toNanos(), "no end within " + limit.toSeconds() + " s");
      }
      int status = process.exitValue();
      if (status == 0) {
        return new Outcome((exit - start) * 1e-9, "");
      }
      Cleanup.haltIfStopping();
      return errors.failure(exit - start, "exit status " + status);
    }

    private void reportExit() {
      try {
        process.waitFor();
        long now = System.nanoTime();
        events.put(
            () -> {
              exited = true;
              exit = now;
              deadline = System.nanoTime() + GRACE.toNanos();
            });
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    private void pump(InputStream stream, Consumer<String> consumer) {
      try {
        try (Reader reader = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
          StringBuilder line = new StringBuilder();
          for (int c = reader.read(); c >= 0 || !line.isEmpty(); c = reader.read()) {
            if (c >= 0 && c != '\n' && c != '\r') {
              line.append((char) c).setLength(Math.min(line.length(), MAX_LINE));
            } else if (!line.isEmpty()) {
              String text = line.toString();
              events.put(() -> consumer.accept(text));
              line.setLength(0);
            }
          }
        } catch (IOException e) {
          events.put(() -> errors.keep("its output broke off: " + e.getMessage()));
        }
        events.put(() -> openStreams--);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
