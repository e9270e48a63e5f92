package jmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import jmpi.internal.runtime.ThreadJobs;
import org.junit.jupiter.api.Test;

/** What must not grow, however long a job runs. */
class GrowthTest {
  private static final int ROUNDS = 6000;

  /** Less than any one object that a round could leave behind on both ranks. */
  private static final int BYTES_PER_ROUND = 50;

  @Test
  void aLoopOfRecoveriesKeepsMemoryFlat() {
    long[] live = new long[2];
    Fabric.THREADS.run(
        2,
        Map.of("survive", "true"),
        world -> {
          for (int half = 0; half < live.length; half++) {
            for (int round = 0; round < ROUNDS; round++) {
              recoverOnce(world, round);
            }
            long bytes = liveBytes(world);
            if (world.rank() == 0) {
              live[half] = bytes;
            }
          }
        });

    assertThat(live[1] - live[0]).isLessThan((long) ROUNDS * BYTES_PER_ROUND);
  }

  private static void recoverOnce(Communicator world, int round) {
    try (Communicator copy = world.duplicate()) {
      if (world.rank() == round % 2) {
        copy.send(Data.of(new long[8]), 1 - world.rank(), 0);
      }
      assertThat(copy.agree(round)).isEqualTo(round);
      if (world.rank() == round % 2) {
        copy.revoke();
      }
      copy.shrink().close();
    }
  }

  /** A new communicator clears what the collector has found of the old. */
  private static long liveBytes(Communicator world) throws InterruptedException {
    for (int pass = 0; pass < 2; pass++) {
      Thread.sleep(50);
      world.duplicate().close();
      world.barrier();
      if (world.rank() == 0) {
        System.gc();
      }
    }
    // As the collector left it: any thread that allocates afterwards takes a whole buffer.
    long bytes =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
            .sum();
    world.barrier();
    return bytes;
  }

  @Test
  void spawningDoesNotRaiseTheBoundOnUnexpectedMessages() {
    int bound = 1 << 20;
    int spawns = 4;
    AtomicLong held = new AtomicLong();
    ThreadJobs.runSpawning(
        new int[1],
        Map.of("transport", "threads", "unexpected.bytes", Integer.toString(bound)),
        mpi -> {
          if (mpi.parent().isPresent()) {
            flood(mpi.parent().get(), bound, held);
            return;
          }
          List<Intercommunicator> children = new ArrayList<>();
          for (int spawn = 0; spawn < spawns; spawn++) {
            children.add(mpi.world().spawn(List.of(Launch.of(1, "child")), 0));
          }
          children.forEach(Intercommunicator::barrier);
          children.forEach(Intercommunicator::barrier);
          for (Intercommunicator child : children) {
            for (int sent = 0; sent < bound; sent += 4096) {
              child.receive(Data.of(new byte[4096]), 0, 0);
            }
          }
        });

    assertThat(held.get()).isBetween(bound / 4L, (long) bound);
  }

  /** A send that is done before its receive has started is held by the receiver. */
  private static void flood(Intercommunicator parent, int bytes, AtomicLong held) {
    parent.barrier();
    List<Request> sends = new ArrayList<>();
    for (int sent = 0; sent < bytes; sent += 4096) {
      sends.add(parent.startSend(Data.of(new byte[4096]), 0, 0));
    }
    held.addAndGet(4096 * sends.stream().filter(Request::test).count());
    parent.barrier();
    sends.forEach(Request::await);
  }
}
