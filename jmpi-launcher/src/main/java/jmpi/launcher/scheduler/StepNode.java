package jmpi.launcher.scheduler;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import jmpi.launcher.protocol.Daemons;
import org.jspecify.annotations.Nullable;

/** jmpirun's side of the {@link StepTask} on one node. */
final class StepNode {
  /** As from ssh, when the connection is lost. */
  private static final int LOST = 255;

  private final Duration patience;
  private final Map<String, Caller> connections = new HashMap<>();
  private final List<CompletableFuture<Integer>> statuses = new ArrayList<>();
  private @Nullable String tokenHash;
  private boolean ended;

  StepNode(Duration patience) {
    this.patience = patience;
  }

  /** Takes what the task has printed, which only Slurm can bring here. */
  synchronized void vouch(String hash) {
    tokenHash = hash;
    notifyAll();
  }

  /** No further shell can be had. Those that run already do not depend on srun. */
  synchronized void end() {
    ended = true;
    notifyAll();
  }

  /** Takes a connection, if it is the task's. For the task's own it returns only at the end. */
  void connected(String name, Caller caller) throws IOException, InterruptedException {
    synchronized (this) {
      await(() -> tokenHash != null);
      if (ended || !caller.tokenHash().equals(tokenHash)) {
        throw new IOException("it is not the task's");
      }
      connections.put(name, caller);
      notifyAll();
    }
    if (name.equals(StepTask.OWN)) {
      caller.plain().setSoTimeout(0);
      readStatuses(new DataInputStream(caller.tls().getInputStream()));
    }
  }

  private void readStatuses(DataInputStream in) throws IOException {
    try {
      while (true) {
        exited(in.readInt(), in.readInt());
      }
    } finally {
      lost();
    }
  }

  private synchronized void exited(int shell, int status) {
    statuses.get(shell).complete(status);
    notifyAll();
  }

  private synchronized void lost() {
    end();
    statuses.forEach(status -> status.complete(LOST));
  }

  /** Whether the task has connected in time, or never will. */
  synchronized boolean awaitTask() throws InterruptedException {
    await(() -> connections.containsKey(StepTask.OWN));
    return ended || connections.containsKey(StepTask.OWN);
  }

  /** A new shell, or null if the task cannot give one. */
  synchronized @Nullable Process openShell() throws InterruptedException {
    Caller own = connections.get(StepTask.OWN);
    if (own == null || ended) {
      return null;
    }
    int shell = statuses.size();
    CompletableFuture<Integer> status = new CompletableFuture<>();
    statuses.add(status);
    try {
      new DataOutputStream(own.tls().getOutputStream()).writeInt(shell);
      List<String> names = List.of(StepTask.IO + shell, StepTask.ERRORS + shell);
      await(() -> status.isDone() || connections.keySet().containsAll(names));
      Caller io = connections.get(names.getFirst());
      Caller errors = connections.get(names.getLast());
      return io == null || errors == null
          ? null
          : io.asShell(errors, status, () -> status.complete(LOST));
    } catch (IOException lost) {
      return null;
    }
  }

  private synchronized void await(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!condition.getAsBoolean() && !ended && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  /** The task ends once its shells have, which they do at the end of their input. */
  synchronized void close() {
    lost();
    connections.values().forEach(caller -> Daemons.close(caller.plain()));
  }
}
