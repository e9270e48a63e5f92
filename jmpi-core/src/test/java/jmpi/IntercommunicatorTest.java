package jmpi;

import static jmpi.Intercommunicator.ROOT;
import static jmpi.PointToPoint.NO_RANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** World ranks 0, 3 and 6 face 5, 4, 2 and 1, in these orders. */
class IntercommunicatorTest {
  private static final int[] FEW = {0, 3, 6};
  private static final int[] MANY = {5, 4, 2, 1};

  /** Writes one number after another, so that the result shows the order. */
  private static final Op DIGITS = Op.ofInts((left, right) -> Integer.parseInt(left + "" + right));

  record Side(Communicator world, Intercommunicator inter, boolean few) {
    int me() {
      return world.rank();
    }

    int[] remote() {
      return few ? MANY : FEW;
    }

    /** The root is rank 1 of the few, which is world rank 3. */
    int root() {
      return !few ? 1 : me() == 3 ? ROOT : NO_RANK;
    }
  }

  private static void onBothSides(Consumer<Side> test) {
    Fabric.THREADS_AND_TCP.run(
        7,
        world -> {
          boolean few = world.rank() % 3 == 0;
          Communicator local = world.split(few ? 0 : 1, few ? world.rank() : -world.rank());
          try (Intercommunicator inter =
              Intercommunicator.create(local, 2, world, few ? 2 : 6, 7)) {
            test.accept(new Side(world, inter, few));
          }
        });
  }

  @Test
  void messagesNameRanksOfTheOtherGroup() {
    onBothSides(
        side -> {
          Intercommunicator inter = side.inter;
          assertThat(inter.remoteSize()).isEqualTo(side.remote().length);
          assertThat(inter.remoteGroup()).isEqualTo(side.world.group().include(side.remote()));
          if (inter.rank() < FEW.length) {
            int[] value = {side.me()};
            Status status =
                inter.sendReceiveInPlace(
                    Data.of(value), inter.rank(), 0, PointToPoint.ANY_SOURCE, 0);
            assertThat(status.source()).isEqualTo(inter.rank());
            assertThat(value).containsExactly(side.remote()[inter.rank()]);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void rootedCollectivesGoBetweenTheRootAndTheOtherGroup(Form form) {
    onBothSides(
        side -> {
          Form.Calls calls = form.of(side.inter);
          boolean isRoot = side.root() == ROOT;
          int[] value = {side.me()};
          calls.broadcast(Data.of(value), side.root());
          assertThat(value).containsExactly(side.few ? side.me() : 3);

          Data mine = side.few ? Data.empty() : Data.of(new int[] {side.me()});
          int[] sum = {-1};
          calls.reduce(mine, Data.of(sum), DIGITS, side.root());
          assertThat(sum).containsExactly(isRoot ? 5421 : -1);

          int[] all = new int[4];
          calls.gather(mine, Data.of(all), side.root());
          assertThat(all).isEqualTo(isRoot ? MANY : new int[4]);
          long[] ones = {1, 1, 1, 1};
          long[] reversed = {3, 2, 1, 0};
          calls.gatherVarying(mine, Data.of(all), ones, reversed, side.root());
          assertThat(all).isEqualTo(isRoot ? new int[] {1, 2, 4, 5} : new int[4]);

          int[] got = {-1};
          calls.scatterVarying(Data.of(all), ones, reversed, Data.of(got), side.root());
          assertThat(got).containsExactly(side.few ? -1 : side.me());
          calls.scatter(Data.of(all), Data.of(got), side.root());
          assertThat(got).containsExactly(side.few ? -1 : 6 - side.me());
        });
  }

  @ParameterizedTest
  @EnumSource
  void theOtherCollectivesGiveEachGroupTheOthersData(Form form) {
    onBothSides(
        side -> {
          Form.Calls calls = form.of(side.inter);
          calls.barrier();
          int[] value = {side.me() + 1};
          calls.allReduce(Data.of(value), DIGITS);
          assertThat(value).containsExactly(side.few ? 6532 : 147);

          int[] all = new int[side.remote().length];
          calls.allGather(Data.of(new int[] {side.me()}), Data.of(all));
          assertThat(all).isEqualTo(side.remote());

          int[] sent = Arrays.stream(side.remote()).map(to -> 10 * side.me() + to).toArray();
          calls.allToAll(Data.of(sent), Data.of(all));
          assertThat(all)
              .isEqualTo(Arrays.stream(side.remote()).map(from -> 10 * from + side.me()).toArray());

          int[] share = new int[12 / side.inter.size()];
          calls.reduceScatter(Data.of(IntStream.range(0, 12).toArray()), Data.of(share), Op.SUM);
          int first = side.inter.rank() * share.length;
          assertThat(share)
              .isEqualTo(
                  IntStream.range(first, first + share.length).map(i -> i * all.length).toArray());
        });
  }

  @Test
  void arraysOfAnyLengthAreGatheredFromTheOtherGroup() {
    onBothSides(
        side -> {
          int[] mine = new int[side.me()];
          assertThat(side.inter.allGatherVarying(mine)).hasSize(side.few ? 12 : 9);
          assertThat(side.inter.gatherVarying(mine, side.root())).hasSize(side.me() == 3 ? 12 : 0);
          assertThatThrownBy(() -> side.inter.scan(1, Op.SUM)).hasMessageContaining("no scans");
        });
  }

  @Test
  void mergingPutsTheHighGroupLast() {
    onBothSides(
        side -> {
          assertThat(side.inter.merge(side.few).allGather(side.me()))
              .containsExactly(5, 4, 2, 1, 0, 3, 6);
          assertThat(side.inter.merge(!side.few).allGather(side.me()))
              .containsExactly(0, 3, 6, 5, 4, 2, 1);
          assertThat(side.inter.merge(true).allReduce(1, Op.SUM)).isEqualTo(7);
        });
  }

  @Test
  void aDuplicatesMessagesStayApart() {
    onBothSides(
        side -> {
          Intercommunicator duplicate = side.inter.duplicate();
          if (side.me() == 0) {
            side.inter.send(Data.of(new int[] {1}), 0, 0, SendMode.BUFFERED);
            duplicate.send(Data.of(new int[] {2}), 0, 0);
          } else if (side.me() == 5) {
            int[] values = new int[2];
            duplicate.receive(Data.of(values, 0, 1), 0, 0);
            side.inter.receive(Data.of(values, 1, 1), 0, 0);
            assertThat(values).containsExactly(2, 1);
          }
          assertThat(duplicate.allGather(side.me())).isEqualTo(side.remote());
        });
  }

  @Test
  void splittingPairsOnlyColoursThatBothGroupsHave() {
    onBothSides(
        side -> {
          Optional<Intercommunicator> part =
              side.inter.split(side.me() == 3 ? 2 : side.me() % 2, side.me());
          assertThat(part.isPresent()).isEqualTo(side.me() % 2 == 0);
          part.ifPresent(
              even ->
                  assertThat(even.allGather(side.me()))
                      .isEqualTo(side.few ? new int[] {2, 4} : new int[] {0, 6}));

          Optional<Intercommunicator> chosen = side.inter.create(side.inter.group().include(2, 0));
          assertThat(chosen.isPresent()).isEqualTo(side.inter.rank() % 2 == 0);
          chosen.ifPresent(
              two ->
                  assertThat(two.allGather(side.me()))
                      .containsExactly(side.remote()[2], side.remote()[0]));
        });
  }

  @Test
  void groupsThatOverlapAreRefused() {
    Fabric.THREADS.run(
        2,
        world ->
            assertThatThrownBy(() -> Intercommunicator.create(world, 0, world, 0, 0))
                .hasMessageContaining("both hold world ranks [0, 1]"));
  }
}
