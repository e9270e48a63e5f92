package jmpi.launcher.agent;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import jmpi.internal.control.FromRank;
import jmpi.launcher.protocol.Daemons;
import org.jspecify.annotations.Nullable;

/** The process of one rank, or of several that are threads, with whatever it has started. */
final class RankProcess {
  private static final int CHUNK_BYTES = 1 << 16;

  /** How long a pipe may stay open and silent after the exit: a child left behind holds it. */
  private static final long SILENT_PIPE_MILLIS = 500;

  private final Process process;
  private final List<Integer> ranks;
  private final @Nullable ProgramCache cache;
  private final Set<ProcessHandle> descendants = new LinkedHashSet<>();
  private volatile boolean killed;

  RankProcess(Process process, List<Integer> ranks, @Nullable ProgramCache cache) {
    this.cache = cache;
    this.process = process;
    this.ranks = ranks;
  }

  /** Forwards the output; reports the exit status, and later that nothing more is to come. */
  void watch(Upstream upstream, Watchdog watchdog, IntConsumer onExit, Runnable onDrained) {
    Pump out = new Pump(process.getInputStream(), false, upstream);
    Pump err = new Pump(process.getErrorStream(), true, upstream);
    Thread outThread = Daemons.start("jmpi-out", out);
    Thread errThread = Daemons.start("jmpi-err", err);
    Daemons.start(
        "jmpi-wait",
        () -> {
          onExit.accept(process.waitFor());
          out.awaitEnd(outThread);
          err.awaitEnd(errThread);
          if (cache != null) {
            cache.finish(process.exitValue(), watchdog);
          }
          onDrained.run();
        });
  }

  /** Whether the JVM writes a recording as it exits, whose failure would change its status. */
  boolean recordsCache() {
    return cache != null && cache.records();
  }

  private void cancelCache() {
    if (cache != null) {
      cache.cancel();
    }
  }

  Process process() {
    return process;
  }

  List<Integer> ranks() {
    return ranks;
  }

  OutputStream input() {
    return process.getOutputStream();
  }

  /** Notes its descendants, which could no longer be found once their parent has gone. */
  void rememberDescendants() {
    if (process.isAlive()) {
      descendants.removeIf(descendant -> !descendant.isAlive());
      process.descendants().forEach(descendants::add);
    }
  }

  /** Asks it to end. By its handle, since Process.destroy would drop the output not yet read. */
  void terminate() {
    cancelCache();
    rememberDescendants();
    process.toHandle().destroy();
    descendants.forEach(ProcessHandle::destroy);
  }

  /** Its id and those of its descendants, as far as they still run. */
  List<Long> livingIds() {
    rememberDescendants();
    return Stream.concat(Stream.of(process.toHandle()), descendants.stream())
        .filter(ProcessHandle::isAlive)
        .map(ProcessHandle::pid)
        .toList();
  }

  /** Whether something that it has started has outlived it. */
  boolean hasOrphans() {
    return !descendants.isEmpty() && descendants.stream().anyMatch(ProcessHandle::isAlive);
  }

  /** Sends a signal to these processes. Java itself can send only SIGTERM and SIGKILL. */
  static void signal(String name, List<RankProcess> processes) throws IOException {
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", "kill -s \"$@\"", "sh", name));
    processes.forEach(process -> process.livingIds().forEach(id -> words.add(id.toString())));
    Process kill =
        new ProcessBuilder(words)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
    Daemons.close(kill.getOutputStream());
  }

  void kill() {
    cancelCache();
    rememberDescendants();
    if (process.isAlive()) {
      killed = true;
      process.toHandle().destroyForcibly();
    }
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  boolean wasKilled() {
    return killed;
  }

  private final class Pump implements Daemons.Task {
    private final InputStream in;
    private final boolean isError;
    private final Upstream upstream;
    private volatile boolean sending;
    private volatile long lastSentNanos;

    Pump(InputStream in, boolean isError, Upstream upstream) {
      this.in = in;
      this.isError = isError;
      this.upstream = upstream;
    }

    @Override
    public void run() throws InterruptedException {
      byte[] chunk = new byte[CHUNK_BYTES];
      try {
        for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
          sending = true;
          upstream.sendOutput(
              ranks.getFirst(), new FromRank.Output(isError, Arrays.copyOf(chunk, length)));
          lastSentNanos = System.nanoTime();
          sending = false;
        }
      } catch (IOException ignored) {
        // The pipe has closed.
      }
    }

    void awaitEnd(Thread thread) throws InterruptedException {
      long seen;
      do {
        seen = lastSentNanos;
        thread.join(SILENT_PIPE_MILLIS);
      } while (thread.isAlive() && (sending || seen != lastSentNanos));
    }
  }
}
