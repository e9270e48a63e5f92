package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectsTest {
  private static final Codec<String> TEXT = Codec.of(String.class);

  /** Cannot write "unwritable", nor read "unreadable". */
  private static final Codec<String> FUSSY =
      new Codec<>() {
        @Override
        public byte[] encode(String value) {
          return TEXT.encode(refuse(value, "unwritable"));
        }

        @Override
        public String decode(byte[] bytes) {
          return refuse(TEXT.decode(bytes), "unreadable");
        }

        private static String refuse(String value, String bad) {
          if (value.equals(bad)) {
            throw new IllegalStateException("it is " + bad);
          }
          return value;
        }
      };

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void collectivesKeepRankOrder(int size) {
    List<String> all =
        IntStream.range(0, size).mapToObj(rank -> ("" + rank).repeat(30_000 * rank)).toList();
    Fabric.SHM_AND_TCP.run(
        size,
        world -> {
          int root = size / 2;
          boolean isRoot = world.rank() == root;
          String mine = all.get(world.rank());
          String joined = String.join("", all);

          assertThat(world.broadcast(mine, TEXT, root)).isEqualTo(all.get(root));
          assertThat(world.gather(mine, TEXT, root)).isEqualTo(isRoot ? all : List.of());
          assertThat(world.allGather(mine, TEXT)).isEqualTo(all);
          assertThat(world.scatter(isRoot ? all : null, TEXT, root)).isEqualTo(mine);
          assertThat(world.allToAll(all.stream().map(to -> mine + ">" + to).toList(), TEXT))
              .isEqualTo(all.stream().map(from -> from + ">" + mine).toList());
          assertThat(world.reduce(mine, TEXT, String::concat, root))
              .isEqualTo(isRoot ? joined : null);
          assertThat(world.allReduce(mine, TEXT, String::concat)).isEqualTo(joined);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void everyRankGetsACopyEvenIfTheCodecMakesNone(int size) {
    Codec<byte[]> identity =
        new Codec<>() {
          @Override
          public byte[] encode(byte[] value) {
            return value;
          }

          @Override
          public byte[] decode(byte[] bytes) {
            return bytes;
          }
        };
    BinaryOperator<byte[]> addInPlace =
        (left, right) -> {
          left[0] += right[0];
          return left;
        };
    Mpi.run(
        size,
        world -> {
          byte[] mine = {1};
          List<byte[]> each = IntStream.range(0, size).mapToObj(_ -> mine).toList();
          assertThat(world.broadcast(mine, identity, 0)).isNotSameAs(mine).isEqualTo(mine);
          assertThat(world.scatter(each, identity, 0)).isNotSameAs(mine).isEqualTo(mine);
          assertThat(world.gather(mine, identity, 0)).noneMatch(mine::equals);
          assertThat(world.allGather(mine, identity)).noneMatch(mine::equals);
          assertThat(world.allToAll(each, identity)).noneMatch(mine::equals);
          assertThat(world.allReduce(mine, identity, addInPlace)).containsExactly(size);
          assertThat(mine).containsExactly(1);
          assertThat(world.allGather(new byte[0], identity))
              .hasSize(size)
              .containsOnly(new byte[0]);
        });
  }

  @Test
  void nullArrives() {
    Mpi.run(
        2,
        world -> {
          String mine = world.rank() == 0 ? null : "one";
          assertThat(world.broadcast(mine, TEXT, 0)).isNull();
          assertThat(world.allGather(mine, TEXT)).containsExactly(null, "one");
          assertThat(world.scatter(Arrays.asList(null, "one"), TEXT, 1)).isEqualTo(mine);
          assertThat(world.allReduce(mine, TEXT, (left, _) -> left)).isNull();
          Request sent = world.startSend(mine, TEXT, 1 - world.rank(), 0);
          assertThat(world.receive(TEXT, 1 - world.rank(), 0))
              .isEqualTo(mine == null ? "one" : null);
          sent.await();
        });
  }

  @Test
  void whatOneRankCannotEncodeFailsAllAndTheyGoOn() {
    Mpi.run(
        3,
        world -> {
          String mine = world.rank() == 1 ? "unwritable" : "fine";
          List<String> three = List.of("a", "b", mine);
          for (ThrowingCallable call :
              List.<ThrowingCallable>of(
                  () -> world.broadcast(mine, FUSSY, 1),
                  () -> world.gather(mine, FUSSY, 0),
                  () -> world.allGather(mine, FUSSY),
                  () -> world.scatter(three, FUSSY, 1),
                  () -> world.allToAll(three, FUSSY),
                  () -> world.reduce(mine, FUSSY, String::concat, 2),
                  () -> world.allReduce(mine, FUSSY, String::concat),
                  () ->
                      world.allReduce(
                          world.rank() == 1 ? "" : "a", FUSSY, (_, _) -> "unwritable"))) {
            assertThatThrownBy(call)
                .isInstanceOf(MpiException.class)
                .hasMessageContainingAll("cannot encode", "it is unwritable");
            assertThat(world.allReduce("x", FUSSY, String::concat)).isEqualTo("xxx");
          }
          assertThatThrownBy(() -> world.scatter(List.of("a", "b"), TEXT, 2))
              .hasMessageContainingAll("rank 2", "each of 3 ranks, but the list has 2");
          assertThatThrownBy(() -> world.allToAll(world.rank() == 0 ? List.of() : three, TEXT))
              .hasMessageContainingAll("rank 0", "the list has 0");
        });
  }

  @Test
  void aReductionThatThrowsFailsAllAndADecodingOnlyItsOwnRank() {
    BinaryOperator<String> broken =
        (_, _) -> {
          throw new AssertionError("no sum");
        };
    Mpi.run(
        3,
        world -> {
          assertThatThrownBy(() -> world.reduce("x", TEXT, broken, 2))
              .hasMessageContainingAll("rank 2: reduce", "no sum");
          assertThatThrownBy(() -> world.allReduce("x", TEXT, broken))
              .hasMessageContaining("no sum");
          assertThatThrownBy(() -> world.allReduce("unreadable", FUSSY, String::concat))
              .hasMessageContaining("cannot decode the object of rank 0");
          List<String> parts = List.of("a", "unreadable", "c");
          if (world.rank() == 1) {
            assertThatThrownBy(() -> world.scatter(parts, FUSSY, 0))
                .hasCauseInstanceOf(IllegalStateException.class);
          } else {
            assertThat(world.scatter(parts, FUSSY, 0)).isEqualTo(parts.get(world.rank()));
          }
          assertThat(world.allReduce(1, Op.SUM)).isEqualTo(3);
        });
  }

  @Test
  void startedReceivesOfObjectsMatchInTheOrderPosted() {
    String huge = "x".repeat(400_000);
    Fabric.SHM.run(
        2,
        world -> {
          if (world.rank() == 0) {
            world.barrier();
            for (String text : Arrays.asList(huge, null, "third", "fourth")) {
              world.send(text, TEXT, 1, 7);
            }
            return;
          }
          Pending<String> first = world.startReceive(TEXT, Comm.ANY_SOURCE, Comm.ANY_TAG);
          Pending<String> second = world.startReceive(TEXT, 0, 7);
          CompletableFuture<String> third = world.startReceive(TEXT, 0, 7).toFuture();
          world.barrier();

          assertThat(world.receive(TEXT, 0, 7)).isEqualTo("fourth");
          assertThat(third.join()).isEqualTo("third");
          assertThat(second.await()).isNull();
          assertThat(first.await()).isEqualTo(huge).isSameAs(first.await());
          assertThat(first.request().await().tag()).isEqualTo(7);
        });
  }

  @Test
  void aCancelledReceiveHasNoObject() {
    Mpi.run(
        1,
        world -> {
          Pending<String> pending = world.startReceive(TEXT, 0, 0);
          pending.request().cancel();
          assertThatThrownBy(pending::await).hasMessageContaining("cancelled");
        });
  }
}
