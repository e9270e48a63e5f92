package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import jmpi.MpiException.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ranks that disagree get an error that names both sides, and never a wrong value. */
class MismatchTest {
  /** In a header, in a slot, in the ring, and by rendezvous. */
  private static final int[] COUNTS = {1, 4, 1000, 100_000};

  private static final Datatype INT_DOUBLE =
      Datatype.struct(new long[] {1, 1}, new long[] {0, 8}, Datatype.INT, Datatype.DOUBLE);
  private static final Datatype DOUBLE_INT =
      Datatype.struct(new long[] {1, 1}, new long[] {0, 8}, Datatype.DOUBLE, Datatype.INT);

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void aMessageOfAnotherTypeIsRefusedAndWritesNothing(Fabric fabric) {
    fabric.run(
        2,
        world -> {
          for (int count : COUNTS) {
            int[] ones = new int[count];
            Arrays.fill(ones, 1);
            if (world.rank() == 0) {
              Request early = world.startSend(Data.of(ones), 1, 5);
              world.barrier();
              world.barrier();
              Request.awaitAll(early, world.startSend(Data.of(ones), 1, 5));
              world.send(Data.of(ones), 1, 5);
              continue;
            }
            float[] floats = new float[count];
            String expected =
                "rank 1: the message from rank 0 with tag 5 holds int, but is received as float";
            world.barrier();
            assertRefused(Kind.TYPE, expected, () -> world.receive(Data.of(floats), 0, 5));
            Request posted = world.startReceive(Data.of(floats), PointToPoint.ANY_SOURCE, 5);
            world.barrier();
            assertRefused(Kind.TYPE, expected, posted::await);
            assertThat(floats).containsOnly(0);
            assertThat(world.receive(Data.of(new int[count]), 0, 5).count()).isEqualTo(count);
          }
        });
  }

  @Test
  void bytesMatchAnyTypeButMustEndWithAnElement() {
    Mpi.run(
        1,
        world -> {
          assertThat(pass(world, Data.of(new int[3]), Data.of(new byte[20])).count()).isEqualTo(12);
          assertThat(pass(world, Data.of(new byte[16]), Data.of(new double[3])).count())
              .isEqualTo(2);
          assertThat(pass(world, Data.of(new int[0]), Data.of(new double[3])).count()).isZero();
          assertRefused(
              Kind.TYPE,
              "has 12 bytes, and so ends inside an element of double",
              () -> pass(world, Data.of(new byte[12]), Data.of(new double[3])));
          assertThat(pass(world, Data.of(new byte[8]), of(INT_DOUBLE, 2)).count()).isEqualTo(-1);
        });
  }

  @Test
  void aFieldOfBytesDoesNotExcuseTheOtherFields() {
    Datatype named =
        Datatype.struct(new long[] {4, 1}, new long[] {0, 4}, Datatype.BYTE, Datatype.INT);
    Datatype longer = Datatype.struct(new long[] {1, 1}, new long[] {0, 8}, named, Datatype.DOUBLE);
    Mpi.run(
        1,
        world -> {
          assertThat(pass(world, of(named, 2), of(named, 2)).count()).isEqualTo(2);
          assertThat(pass(world, of(named, 1), of(longer, 1)).byteSize()).isEqualTo(8);
          assertThat(pass(world, of(named, 1), Data.of(new byte[8])).count()).isEqualTo(8);
          assertRefused(
              Kind.TYPE, "holds int", () -> pass(world, of(named, 1), Data.of(new double[1])));
          assertRefused(
              Kind.TYPE, "holds double", () -> pass(world, Data.of(new double[1]), of(named, 1)));
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFreedReceiveThatRefusesItsMessageFailsTheJob(boolean messageComesFirst) {
    RankProgram program =
        world -> {
          if (world.rank() == 0 && messageComesFirst) {
            world.send(Data.of(new int[1]), 1, 5);
          }
          world.barrier();
          if (world.rank() == 1) {
            world.startReceive(Data.of(new float[1]), 0, 5).free();
          }
          world.barrier();
          if (world.rank() == 0 && !messageComesFirst) {
            world.send(Data.of(new int[1]), 1, 5);
          }
        };
    assertThatThrownBy(() -> Mpi.run(2, program))
        .hasMessageContainingAll("rank 1", "from rank 0 with tag 5 holds int", "freed");
  }

  @Test
  void derivedTypesMatchByThePrimitivesInThem() {
    Mpi.run(
        1,
        world -> {
          Datatype column = Datatype.vector(3, 1, 2, Datatype.INT);
          assertThat(pass(world, of(column, 1), Data.of(new int[3])).count()).isEqualTo(3);
          assertThat(
                  pass(world, of(Datatype.contiguous(2, INT_DOUBLE), 1), of(INT_DOUBLE, 2)).count())
              .isEqualTo(2);
          assertThat(pass(world, Data.of(new int[1]), of(INT_DOUBLE, 1)).byteSize()).isEqualTo(4);
          assertRefused(
              Kind.TYPE, "holds int", () -> pass(world, of(column, 1), Data.of(new float[3])));
          assertRefused(
              Kind.TYPE, "holds int", () -> pass(world, Data.of(new int[3]), of(INT_DOUBLE, 1)));
          assertRefused(
              Kind.TYPE, "int and double", () -> pass(world, of(INT_DOUBLE, 1), of(DOUBLE_INT, 1)));
          assertRefused(
              Kind.TYPE,
              "int and double",
              () -> pass(world, of(INT_DOUBLE, 1), Data.of(new int[3])));
        });
  }

  @ParameterizedTest
  @EnumSource
  void collectivesThatDifferFailOnBothRanks(Form form) {
    Fabric.SHM_AND_TCP.run(
        2,
        world -> {
          boolean first = world.rank() == 0;
          for (int count : COUNTS) {
            Data longs = Data.of(new long[2 * count]);
            Data doubles = Data.of(new double[2 * count]);
            assertDiffer(
                Kind.TYPE,
                List.of(
                    "element type", "all-reduce of long with SUM", "all-reduce of double with SUM"),
                () -> form.of(world.duplicate()).allReduce(first ? longs : doubles, Op.SUM));
            assertDiffer(
                Kind.OPERATOR,
                List.of("operator", "with SUM", "with MAX"),
                () -> form.of(world.duplicate()).allReduce(longs, first ? Op.SUM : Op.MAX));
            assertDiffer(
                Kind.ARGUMENT,
                List.of("kind", "all-gather of long", "all-to-all of long"),
                () -> {
                  Form.Calls calls = form.of(world.duplicate());
                  if (first) {
                    calls.allGather(Data.of(new long[count]), longs);
                  } else {
                    calls.allToAll(Data.of(new long[2 * count]), longs);
                  }
                });
          }
        });
  }

  @Test
  void bytesAreNumbersInAReduction() {
    Mpi.run(
        2,
        world -> {
          Data data = world.rank() == 0 ? Data.of(new byte[4]) : Data.of(new int[1]);
          assertDiffer(
              Kind.TYPE, List.of("of byte", "of int"), () -> world.allReduce(data, Op.SUM));
        });
  }

  @Test
  void aRankThatMeetsAnotherRootOrADuplicateSaysSo() {
    Mpi.run(
        2,
        world -> {
          if (world.rank() == 0) {
            world.duplicate();
          } else {
            assertDiffer(
                Kind.ARGUMENT,
                List.of("world rank 0 called duplicate", "broadcast of long with root 0"),
                () -> world.broadcast(0L, 0));
          }
        });
  }

  @Test
  void aRanksOwnBlockAndBlocksWithTypesOfTheirOwnAreChecked() {
    Mpi.run(
        2,
        world -> {
          assertRefused(
              Kind.TYPE,
              "sends itself int, but expects float",
              () -> world.allGather(Data.of(new int[1]), Data.of(new float[2])));
          Data[] out = {Data.of(new int[1]), Data.of(new int[1])};
          out[1 - world.rank()] = Data.of(new float[1]);
          assertDiffer(
              Kind.TYPE,
              List.of("of int", "of float"),
              () -> world.allToAll(new Data[] {Data.of(new int[1]), Data.of(new int[1])}, out));
        });
  }

  @Test
  void aSecondThreadIsKeptOutOfACollective() {
    CountDownLatch refused = new CountDownLatch(1);
    Mpi.run(
        2,
        world -> {
          if (world.rank() == 1) {
            refused.await();
            assertThat(world.allReduce(1, Op.SUM)).isEqualTo(11);
            return;
          }
          Supplier<Integer> sum =
              () -> {
                try {
                  return world.allReduce(10, Op.SUM);
                } catch (MpiException e) {
                  refused.countDown();
                  assertThat(e).hasMessageContaining("another call is in a collective");
                  return 0;
                }
              };
          CompletableFuture<Integer> other = CompletableFuture.supplyAsync(sum);
          assertThat(sum.get() + other.get()).isEqualTo(11);
        });
  }

  private static Data of(Datatype type, int count) {
    return Data.of(new byte[256]).as(type, count);
  }

  private static Status pass(Communicator self, Data data, Data into) {
    return self.sendReceive(data, 0, 0, into, 0, 0);
  }

  private static void assertRefused(Kind kind, String text, Runnable call) {
    assertDiffer(kind, List.of(text), call);
  }

  private static void assertDiffer(Kind kind, List<String> texts, Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(MpiException.class, e -> assertThat(e.kind()).isEqualTo(kind))
        .hasMessageContainingAll(texts.toArray(String[]::new));
  }
}
