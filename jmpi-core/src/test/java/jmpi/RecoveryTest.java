package jmpi;

import static jmpi.PointToPoint.ANY_SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import jmpi.MpiException.Kind;
import jmpi.internal.runtime.ThreadJobs;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(180)
class RecoveryTest {
  private static final Map<String, String> SURVIVE = Map.of("survive", "true");
  private static final int SEEDS = Integer.getInteger("recovery.seeds", 12);
  private static final int LARGE = 100_000;

  private static void fails(Kind kind, ThrowingCallable call) {
    MpiException error = catchThrowableOfType(MpiException.class, call);
    assertThat(error).isNotNull();
    assertThat(error.kind()).as(error.getMessage()).isEqualTo(kind);
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void aLossFailsTheCallsThatInvolveTheRankAndNoOthers(Fabric fabric) {
    CountDownLatch waiting = new CountDownLatch(2);
    fabric.run(
        3,
        SURVIVE,
        world -> {
          int rank = world.rank();
          Communicator others = world.split(rank / 2, 0);
          if (rank == 2) {
            world.send(Data.of(new int[] {7}), 0, 1);
            world.startSend(Data.of(new int[LARGE]), 0, 2);
            waiting.await();
            ThreadJobs.kill(world);
            return;
          }
          List<Request> pending =
              List.of(
                  world.startReceive(Data.empty(), 2, 0),
                  world.startReceive(Data.empty(), ANY_SOURCE, 0),
                  world.startSend(Data.of(new int[LARGE]), 2, 0),
                  world.nonblocking().barrier());
          others.barrier();
          waiting.countDown();
          pending.forEach(request -> fails(Kind.PEER_LOST, request::await));
          fails(Kind.PEER_LOST, () -> world.send(Data.empty(), 2, 0));
          fails(Kind.PEER_LOST, () -> world.receive(Data.of(new int[LARGE]), 2, 2));
          fails(Kind.PEER_LOST, () -> world.probe(ANY_SOURCE, 0));
          fails(Kind.PEER_LOST, () -> world.tryProbe(2, 0));
          fails(Kind.PEER_LOST, () -> world.broadcast(1, 0));
          fails(Kind.PEER_LOST, world::duplicate);
          fails(Kind.PEER_LOST, () -> world.agree(true));
          if (rank == 0) {
            int[] lastWords = new int[1];
            world.receive(Data.of(lastWords), 2, 1);
            assertThat(lastWords).containsExactly(7);
          }
          assertThat(others.allReduce(1, Op.SUM)).isEqualTo(2);
          assertThat(world.acknowledgeLosses()).containsExactly(2);
          assertThat(world.agree(rank == 0 ? 0b110 : 0b011)).isEqualTo(0b010);
          Status heard = world.sendReceive(Data.empty(), 1 - rank, 3, Data.empty(), ANY_SOURCE, 3);
          assertThat(heard.source()).isEqualTo(1 - rank);
          assertThat(world.shrink().allGather(rank)).containsExactly(0, 1);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM_AND_TCP"})
  void revokingEndsEveryRanksWaitsAndLeavesOtherCommunicatorsAlone(Fabric fabric) {
    fabric.run(
        4,
        world -> {
          Communicator doomed = world.duplicate();
          switch (world.rank()) {
            case 0 -> doomed.revoke();
            case 1 -> fails(Kind.REVOKED, () -> doomed.receive(Data.empty(), 2, 0));
            case 2 -> fails(Kind.REVOKED, () -> doomed.send(Data.of(new int[LARGE]), 3, 0));
            default -> fails(Kind.REVOKED, doomed::barrier);
          }
          assertThat(doomed.isRevoked()).isTrue();
          fails(Kind.REVOKED, () -> doomed.send(Data.empty(), 0, 0));
          assertThat(doomed.agree(world.rank() != 3)).isFalse();
          assertThat(doomed.shrink().allReduce(1, Op.SUM)).isEqualTo(4);
          assertThat(world.allReduce(1, Op.SUM)).isEqualTo(4);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void aBufferedSendToALostRankFails(Fabric fabric) {
    fabric.run(
        2,
        SURVIVE,
        world -> {
          if (world.rank() == 1) {
            world.receive(Data.empty(), 0, 0);
            ThreadJobs.kill(world);
            return;
          }
          world.send(Data.empty(), 1, 0);
          fails(Kind.PEER_LOST, () -> world.receive(Data.empty(), 1, 0));
          for (Data data : List.of(Data.of(new int[1]), Data.of(new int[LARGE]))) {
            fails(Kind.PEER_LOST, () -> world.send(data, 1, 0, SendMode.BUFFERED));
            fails(Kind.PEER_LOST, () -> world.startSend(data, 1, 0, SendMode.BUFFERED).await());
          }
        });
  }

  @Test
  void aWindowFailsWhenTheRankThatHoldsItsLockIsLost() {
    CountDownLatch locked = new CountDownLatch(1);
    CountDownLatch asking = new CountDownLatch(2);
    Fabric.SHM.run(
        3,
        SURVIVE,
        world -> {
          Window window = Window.allocate(world, 8, 1);
          if (world.rank() == 2) {
            window.lock(Window.Lock.EXCLUSIVE, 0);
            locked.countDown();
            asking.await();
            ThreadJobs.kill(world);
            return;
          }
          locked.await();
          asking.countDown();
          fails(Kind.PEER_LOST, () -> window.lock(Window.Lock.EXCLUSIVE, 0));
          window.close();
          assertThat(world.shrink().size()).isEqualTo(2);
        });
  }

  /** More ranks than a host has rings, so that the victims may hold a shared ring's lock. */
  @Test
  void survivorsOfAnOversubscribedHostGoOn() {
    survive(Fabric.SHM, 20, 1);
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "SHM_AND_TCP"})
  void ranksKilledAtRandomMomentsLeaveSurvivorsWithTheSameHistory(Fabric fabric) {
    for (int seed = 0; seed < SEEDS; seed++) {
      survive(fabric, 6, seed);
    }
  }

  /** The lowest ranks chair agreements, so half the seeds kill those. */
  private static void survive(Fabric fabric, int ranks, int seed) {
    Random random = new Random(seed);
    int[] victims =
        seed % 2 == 0 ? new int[] {0, 1, 2} : random.ints(0, ranks).distinct().limit(3).toArray();
    long[] pauses = random.longs(3, 0, 1_000_000).toArray();
    Map<Integer, Communicator> worlds = new ConcurrentHashMap<>();
    CountDownLatch started = new CountDownLatch(ranks);
    Thread killer =
        Thread.ofPlatform()
            .daemon()
            .start(
                () -> {
                  try {
                    started.await();
                  } catch (InterruptedException e) {
                    return;
                  }
                  for (int i = 0; i < victims.length; i++) {
                    LockSupport.parkNanos(i == 0 ? 5 * pauses[i] : pauses[i] >> (seed % 8));
                    ThreadJobs.kill(worlds.get(victims[i]));
                  }
                });
    Map<Integer, List<String>> histories = new ConcurrentHashMap<>();
    try {
      fabric.run(
          ranks,
          SURVIVE,
          world -> {
            worlds.put(world.rank(), world);
            started.countDown();
            histories.put(world.rank(), workUntil(ranks - victims.length, world));
          });
    } finally {
      killer.interrupt();
    }
    assertThat(histories).as("seed " + seed).hasSize(ranks - victims.length);
    assertThat(histories.values().stream().distinct()).as("seed " + seed).hasSize(1);
  }

  private static List<String> workUntil(int survivors, Communicator world) {
    List<String> history = new ArrayList<>();
    Communicator ranks = world;
    for (int step = 0; ; step++) {
      boolean agreed;
      try {
        agreed = ranks.agree(step(ranks, step));
      } catch (MpiException e) {
        assertThat(e.kind()).isEqualTo(Kind.PEER_LOST);
        agreed = false;
      }
      history.add(ranks.size() + " " + agreed);
      if (!agreed) {
        ranks = ranks.shrink();
      } else if (ranks.size() == survivors) {
        history.add(Arrays.toString(ranks.allGather(world.rank())));
        return history;
      }
    }
  }

  /** Returns whether the step went through. Whatever a call that returns gives must be right. */
  private static boolean step(Communicator ranks, int step) {
    int size = ranks.size();
    int[] out = new int[step % 3 == 0 ? LARGE : 100];
    int[] in = new int[out.length];
    Arrays.fill(out, step);
    try {
      if (step % 2 == 0) {
        ranks.sendReceive(Data.of(out), (ranks.rank() + 1) % size, 0, Data.of(in), ANY_SOURCE, 0);
        assertThat(Arrays.mismatch(in, out)).isEqualTo(-1);
        assertThat(ranks.allGatherVarying(new int[] {step})).hasSize(size).containsOnly(step);
        ranks.allToAll(Data.of(new int[size * 999]), Data.of(new int[size * 999]));
        ranks.allReduce(Data.of(out), Op.SUM);
        assertThat(Arrays.stream(out).allMatch(sum -> sum == step * size)).isTrue();
      }
      return true;
    } catch (MpiException e) {
      assertThat(e.kind()).isIn(Kind.PEER_LOST, Kind.REVOKED);
      ranks.revoke();
      return false;
    }
  }
}
