package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The edges of the calls on values and arrays. */
class ShortFormsTest {
  @Test
  void narrowValuesArePromotedAsInArithmetic() {
    Mpi.run(
        3,
        world -> {
          short step = 7;
          float weight = 0.1f;
          boolean root = world.rank() == 0;
          assertThat(root ? world.broadcast(step, 0) : world.broadcast(0, 0)).isEqualTo(7);
          assertThat(root ? world.broadcast(weight, 0) : world.broadcast(0.0, 0)).isEqualTo(weight);
          assertThat(world.allReduce(weight, Op.ofDoubles(Math::max))).isEqualTo(weight);
          assertThat(world.allReduce(step, Op.ofInts(Integer::sum))).isEqualTo((short) 21);
          assertThat(world.allReduce(root ? 1e8f : 4f, Op.SUM)).isEqualTo(1e8f + 8);
          assertThatThrownBy(() -> world.allReduce((byte) 100, Op.SUM))
              .hasMessageContainingAll("300", "-128 to 127", "pass an int");
        });
  }

  @Test
  void rankZerosExclusiveScanIsTheIdentityOfItsOwnType() {
    Mpi.run(
        1,
        world -> {
          assertThat(world.exclusiveScan((byte) 1, Op.MIN)).isEqualTo(Byte.MAX_VALUE);
          assertThat(world.exclusiveScan('a', Op.BITWISE_AND)).isEqualTo(Character.MAX_VALUE);
          assertThat(world.exclusiveScan(1f, Op.MAX)).isEqualTo(Float.NEGATIVE_INFINITY);
          assertThat(world.exclusiveScan(false, Op.BITWISE_AND)).isTrue();
          assertThat(world.exclusiveScan(new short[2], Op.MAX)).containsOnly(Short.MIN_VALUE);
          assertThat(world.exclusiveScan(new double[2], Op.PRODUCT)).containsOnly(1);
        });
  }

  @Test
  void aReduceLeavesTheOtherRanksArraysAlone() {
    Mpi.run(
        5,
        world -> {
          double[] mine = new double[10_000];
          mine[9_999] = 1;
          double[] sum = world.reduce(mine, Op.SUM, 3);
          assertThat(mine[9_999]).isEqualTo(world.rank() == 3 ? 5 : 1);
          assertThat(sum).hasSize(world.rank() == 3 ? 10_000 : 0);
          assertThat(world.reduce(1L, Op.SUM, 3)).isEqualTo(world.rank() == 3 ? 5 : 0);
        });
  }

  @Test
  void aBroadcastIntoAnEmptyArrayIsAnErrorAndNoEmptyResult() {
    assertThatThrownBy(
            () -> Mpi.run(2, world -> world.broadcast(new int[world.rank() == 0 ? 3 : 0], 0)))
        .hasMessageContaining("broadcast");
  }

  @Test
  void sharesDifferByAtMostOneAndJoinToTheWhole() {
    Fabric.SHM_AND_TCP.run(
        4,
        world -> {
          for (int length : new int[] {0, 1, 3, 4, 11, 200_001}) {
            long[] whole = new Random(length).longs(length).toArray();
            long[] mine = world.scatterVarying(world.rank() == 1 ? whole : null, 1);
            assertThat(mine).hasSize(length / 4 + (world.rank() < length % 4 ? 1 : 0));
            assertThat(world.allGatherVarying(mine)).isEqualTo(whole);
          }
        });
  }

  @Test
  void oneRanksWrongArgumentFailsAllAndTheyGoOn() {
    Mpi.run(
        3,
        world -> {
          long big = Long.MAX_VALUE;
          for (long[] wrong : new long[][] {{1, 1}, {1, 1, 2}, {4, -1, 0}, {big, big, 5}}) {
            long[] counts = world.rank() == 1 ? wrong : new long[] {1, 1, 1};
            assertThatThrownBy(() -> world.allToAllVarying(new int[3], counts))
                .hasMessageContainingAll("rank 1", "3 counts that add up to the array's 3");
          }
          assertThatThrownBy(() -> world.scatterVarying((int[]) null, 2))
              .hasMessageContaining("the root's array is null");
          assertThat(world.allReduce(1, Op.SUM)).isEqualTo(3);
        });
  }

  @Test
  void aResultTooLongForAnArrayFailsAllRanks() {
    byte[] shared = new byte[1 << 26];
    Mpi.run(
        32,
        world -> {
          long[] allToOne = new long[32];
          allToOne[5] = shared.length;
          for (Runnable call :
              List.<Runnable>of(
                  () -> world.gather(shared, 5),
                  () -> world.gatherVarying(shared, 5),
                  () -> world.allGatherVarying(shared),
                  () -> world.allToAllVarying(shared, allToOne))) {
            assertThatThrownBy(call::run).hasMessageContaining("2147483648 elements in one array");
          }
        });
  }

  @Test
  void arraysCrossAnIntercommunicator() {
    Mpi.run(
        5,
        world -> {
          boolean low = world.rank() < 2;
          Communicator side = world.split(low ? 0 : 1, 0);
          Intercommunicator other = Intercommunicator.create(side, 0, world, low ? 2 : 0, 0);
          int root = !low ? 1 : side.rank() == 1 ? Intercommunicator.ROOT : Comm.NO_RANK;
          boolean isRoot = root == Intercommunicator.ROOT;
          int[] remote = low ? new int[] {2, 3, 4} : new int[] {0, 1};
          int[] mine = {world.rank()};

          assertThat(other.allGather(world.rank())).isEqualTo(remote);
          assertThat(other.allGatherVarying(mine)).isEqualTo(remote);
          assertThat(other.gather(world.rank(), root)).isEqualTo(isRoot ? remote : new int[0]);
          assertThat(other.gatherVarying(mine, root)).isEqualTo(isRoot ? remote : new int[0]);
          assertThat(other.reduce(world.rank(), Op.SUM, root)).isEqualTo(isRoot ? 9 : 0);
          assertThat(other.reduce(mine.clone(), Op.SUM, root))
              .isEqualTo(isRoot ? new int[] {9} : new int[0]);
          assertThat(other.scatterVarying(remote, root)).isEqualTo(low ? new int[0] : mine);
          long[] ones = low ? new long[] {1, 1, 1} : new long[] {1, 1};
          assertThat(other.allToAllVarying(remote, ones)).hasSize(ones.length).containsOnly(mine);
          assertThatThrownBy(() -> other.allToAllVarying(world.rank() == 4 ? mine : remote, ones))
              .hasMessageContaining("add up");
        });
  }

  @Test
  void aReceiveMakesAnArrayOfAnyLengthAndChecksItsType() {
    for (Fabric fabric : List.of(Fabric.THREADS, Fabric.SHM, Fabric.TCP)) {
      fabric.run(
          2,
          world -> {
            for (int length : new int[] {1, 2, 5_000, 300_000}) {
              long[] sent = new Random(length).longs(length).toArray();
              if (world.rank() == 0) {
                world.send(sent, 1, length);
              } else {
                assertThat(world.receiveLongs(Comm.ANY_SOURCE, Comm.ANY_TAG)).isEqualTo(sent);
              }
            }
            world.barrier();
          });
    }
    Mpi.run(
        1,
        world -> {
          world.send(42, 0, 0);
          assertThatThrownBy(() -> world.receiveFloats(0, 0)).hasMessageContaining("holds int");
          world.send(new byte[5], 0, 0);
          assertThatThrownBy(() -> world.receiveInts(0, 0))
              .hasMessageContaining("inside an element");
          world.send(new int[2], 0, 0);
          assertThatThrownBy(() -> world.receiveInt(0, 0)).hasMessageContaining("has 8 bytes");
          world.send(new int[0], 0, 0);
          assertThatThrownBy(() -> world.receiveInt(0, 0)).hasMessageContaining("has 0 bytes");
          assertThatThrownBy(() -> world.receiveInt(Comm.NO_RANK, 0))
              .hasMessageContaining("NO_RANK");
          assertThat(world.receiveInts(Comm.NO_RANK, 0)).isEmpty();
        });
  }

  @Test
  void runTakesSettingsAndReturnsEachRanksResult() {
    List<Integer> sums = Mpi.run(3, Map.of("transport", "shm"), world -> world.scan(2, Op.SUM));
    List<String> nulls = Mpi.run(2, Map.of(), world -> world.rank() == 0 ? null : "one");

    assertThat(sums).containsExactly(2, 4, 6);
    assertThat(nulls).containsExactly(null, "one");
    assertThatThrownBy(() -> Mpi.run(2, Map.of("transport", "pigeon"), Communicator::barrier))
        .hasMessageContainingAll("transport", "pigeon");
  }

  @Test
  void runStillTakesALambdaOfAnyShape() {
    AtomicInteger ranks = new AtomicInteger();
    Mpi.run(2, world -> world.barrier());
    Mpi.run(2, _ -> ranks.incrementAndGet());
    Mpi.run(
        2,
        Map.of(),
        _ -> {
          ranks.incrementAndGet();
        });
    assertThat(ranks).hasValue(4);
  }
}
