package jmpi.launcher.binding;

import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jmpi.launcher.spi.Binding;

/**
 * Starts a rank that is bound from its first instruction, and then lets its JVM's compiler and
 * collector threads run on more CPUs, so that they need not compete with a rank that spins.
 *
 * @param cpus the rank's CPUs
 * @param memoryNodes the NUMA nodes that it takes memory from, or none for any
 * @param serviceCpus the CPUs of the JVM's own threads
 */
record BoundStarter(BitSet cpus, BitSet memoryNodes, BitSet serviceCpus)
    implements Binding.Starter {
  /** HotSpot's names, cut to 15 characters. Those that it adds later are started by these. */
  private static final Pattern SERVICE_THREAD =
      Pattern.compile(
          "C[12] Compiler.*|JVMCI.*|GC Thread.*|G1 .*|VM Thread|Z(Worker|Driver|Director).*"
              + "|Shenandoah.*");

  private static final Duration FIRST_LOOK = Duration.ofMillis(50);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

  /** Whether the system lets a process bind its memory to these nodes. */
  static boolean canBindMemory(BitSet nodes) {
    try {
      return !nodes.isEmpty() && onThreadOfItsOwn(() -> Affinity.setMemory(nodes));
    } catch (IOException interrupted) {
      return false;
    }
  }

  @Override
  public Process start(ProcessBuilder builder) throws IOException {
    Process rank =
        onThreadOfItsOwn(
            () -> {
              if (!Affinity.setCpus(Affinity.THIS_THREAD, cpus)) {
                throw new IOException("the system refuses to bind to CPUs " + IdList.format(cpus));
              }
              if (!memoryNodes.isEmpty() && !Affinity.setMemory(memoryNodes)) {
                throw new IOException("the system refuses to bind memory");
              }
              return builder.start();
            });
    if (!serviceCpus.equals(cpus)) {
      Thread.ofVirtual().name("jmpi-binding").start(() -> watch(rank));
    }
    return rank;
  }

  /**
   * A process inherits the binding of the thread that starts it, which must then be thrown away.
   */
  private static <T> T onThreadOfItsOwn(Callable<T> work) throws IOException {
    FutureTask<T> task = new FutureTask<>(work);
    Thread.ofPlatform().daemon().name("jmpi-bound-start").start(task);
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }

  /** Looks ever more rarely, but for good: a wrapper script may start its JVM at any time. */
  private void watch(Process rank) {
    try {
      Duration pause = FIRST_LOOK;
      while (rank.isAlive()) {
        Thread.sleep(pause);
        Stream.concat(Stream.of(rank.toHandle()), rank.descendants()).forEach(this::widen);
        pause = pause.compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : pause;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void widen(ProcessHandle process) {
    String threads = "/proc/" + process.pid() + "/task";
    for (String thread : SystemFiles.LOCAL.list(threads)) {
      String name = SystemFiles.LOCAL.read(threads + "/" + thread + "/comm").orElse("");
      if (SERVICE_THREAD.matcher(name).matches()) {
        Affinity.setCpus(Integer.parseInt(thread), serviceCpus);
      }
    }
  }
}
