package jmpi.launcher.scheduler;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import jdk.net.ExtendedSocketOptions;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.staging.RemoteProcess;
import org.jspecify.annotations.Nullable;

/**
 * The task of a {@link SlurmStep} on one node. Over its own connection it is sent the number of a
 * shell to start, and answers with that number and the exit status. Each shell has two further
 * connections: one for its input and output, and one for its errors.
 */
final class StepTask {
  private static final String OWN = "task";

  /** A task that has not connected so long after its start lacks bash, or is behind a firewall. */
  private static final Duration CONNECTING = Duration.ofSeconds(3);

  /** As from ssh, when the connection is lost. */
  private static final int LOST = 255;

  private final Map<String, Socket> connections = new HashMap<>();
  private final List<CompletableFuture<Integer>> statuses = new ArrayList<>();
  private boolean started;
  private boolean ended;

  synchronized void started() {
    started = true;
    notifyAll();
  }

  /** The shells that run already do not depend on srun. */
  synchronized void stepEnded() {
    ended = true;
    notifyAll();
  }

  /** Takes a connection that has proven itself. For the task's own it returns only at the end. */
  void connected(String name, Socket socket) throws IOException {
    synchronized (this) {
      if (ended || connections.putIfAbsent(name, socket) != null) {
        throw new IOException("it is not awaited");
      }
      started();
    }
    if (name.equals(OWN)) {
      readStatuses(socket);
    }
  }

  private void readStatuses(Socket own) throws IOException {
    try (var lines = new BufferedReader(new InputStreamReader(own.getInputStream(), US_ASCII))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] words = line.split(" ", 2);
        exited(Integer.parseInt(words[0]), Integer.parseInt(words[1]));
      }
    } finally {
      lost();
    }
  }

  private synchronized void exited(int shell, int status) {
    statuses.get(shell).complete(status);
  }

  private synchronized void lost() {
    stepEnded();
    statuses.forEach(status -> status.complete(LOST));
  }

  /** Whether the task has started in that time, or never will. */
  synchronized boolean awaitStart(Duration patience) throws InterruptedException {
    return await(() -> started, patience) || ended;
  }

  /** A new shell, or null if this task cannot give one. */
  synchronized @Nullable Process openShell(Duration patience) throws InterruptedException {
    await(() -> connections.containsKey(OWN), CONNECTING);
    Socket own = connections.get(OWN);
    if (own == null || ended) {
      return null;
    }
    int shell = statuses.size();
    CompletableFuture<Integer> status = new CompletableFuture<>();
    statuses.add(status);
    try {
      own.getOutputStream().write((shell + "\n").getBytes(US_ASCII));
      await(() -> connections.keySet().containsAll(List.of("io" + shell, "err" + shell)), patience);
      Socket io = connections.get("io" + shell);
      Socket errors = connections.get("err" + shell);
      return io == null || errors == null ? null : attach(io, errors, status);
    } catch (IOException lost) {
      return null;
    }
  }

  private static Process attach(Socket io, Socket errors, CompletableFuture<Integer> status)
      throws IOException {
    return new RemoteProcess(
        CallBack.outputOf(io),
        acknowledgingAtOnce(io),
        errors.getInputStream(),
        status,
        () -> {
          status.complete(LOST);
          Daemons.close(errors);
          io.close();
        });
  }

  /** bash cannot turn off Nagle's algorithm, so a delayed acknowledgement would cost 40 ms. */
  private static InputStream acknowledgingAtOnce(Socket socket) throws IOException {
    return new FilterInputStream(socket.getInputStream()) {
      @Override
      public int read() throws IOException {
        socket.setOption(ExtendedSocketOptions.TCP_QUICKACK, true);
        return in.read();
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        socket.setOption(ExtendedSocketOptions.TCP_QUICKACK, true);
        return in.read(buffer, offset, length);
      }
    };
  }

  private synchronized boolean await(BooleanSupplier condition, Duration limit)
      throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!condition.getAsBoolean() && !ended && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return condition.getAsBoolean();
  }

  /** The task ends once its shells have, which they do at the end of their input. */
  synchronized void close() {
    lost();
    connections.values().forEach(Daemons::close);
  }
}
