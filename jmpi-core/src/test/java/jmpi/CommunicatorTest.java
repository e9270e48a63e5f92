package jmpi;

import static jmpi.ErrorsTest.fails;
import static jmpi.PointToPoint.ANY_SOURCE;
import static jmpi.PointToPoint.ANY_TAG;
import static jmpi.PointToPoint.NO_RANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jmpi.MpiException.Kind;
import org.junit.jupiter.api.Test;

class CommunicatorTest {
  @Test
  void aDuplicateKeepsItsMessagesApartEvenFromWildcards() {
    Fabric.SHM_AND_TCP.run(
        4,
        world -> {
          Pending<Communicator> pending = world.startDuplicate();
          List<Communicator> all = List.of(world, world.duplicate(), pending.await());
          for (int i = 0; i < 3; i++) {
            all.get(i).send(Data.of(new int[] {i}), (world.rank() + 1) % 4, 0);
          }
          for (int i = 2; i >= 0; i--) {
            int[] got = new int[1];
            all.get(i).receive(Data.of(got), ANY_SOURCE, ANY_TAG);
            assertThat(got).containsExactly(i);
          }
        });
  }

  @Test
  void aSplitOrdersByKeyAndThenByRank() {
    Mpi.run(
        7,
        world -> {
          Communicator part = world.split(world.rank() % 2, world.rank() < 4 ? 1 : -1);
          int[] expected = world.rank() % 2 == 0 ? new int[] {4, 6, 0, 2} : new int[] {5, 1, 3};
          assertThat(part.allGather(world.rank())).isEqualTo(expected);
          assertThat(part.group().translate(0, world.group())).isEqualTo(expected[0]);
          Optional<Communicator> few = world.subset(world.rank() > 4, 0);
          assertThat(few.map(Communicator::size).orElse(0)).isEqualTo(world.rank() > 4 ? 2 : 0);
        });
  }

  @Test
  void splittingByHostFindsInterleavedRanks() {
    Fabric.SHM_AND_TCP.run(
        6,
        world ->
            assertThat(world.splitByHost(0).allGather(world.rank()))
                .containsExactly(world.rank() % 3, world.rank() % 3 + 3));
  }

  @Test
  void groupsBecomeCommunicatorsWithOrWithoutTheOtherRanks() {
    Mpi.run(
        6,
        world -> {
          int[] ranks = world.rank() < 2 ? new int[] {1, 0} : new int[] {4, 2, 3};
          Group group = world.group().include(ranks);
          Optional<Communicator> made = world.create(group);
          assertThat(made.isPresent()).isEqualTo(world.rank() != 5);
          if (made.isPresent()) {
            assertThat(made.get().allGather(world.rank())).isEqualTo(ranks);
            assertThat(world.createAmong(group, 3).allGather(world.rank())).isEqualTo(ranks);
          }
        });
  }

  @Test
  void groupsThatOverlapAreRefused() {
    RankProgram program =
        world -> world.create(world.group().include(world.rank() == 0 ? 0 : 2, 1));

    assertThatThrownBy(() -> Mpi.run(3, program))
        .hasMessageContaining("not all of them have passed that group");
  }

  @Test
  void groupsFollowTheStandardsSetOperations() {
    Mpi.run(
        4,
        world -> {
          Group all = world.group();
          Group a = all.include(3, 1);
          Group b = all.exclude(3);
          assertThat(a.union(b)).isEqualTo(all.include(3, 1, 0, 2));
          assertThat(a.union(b).hasSameMembers(all)).isTrue();
          assertThat(a.union(b)).isNotEqualTo(all);
          assertThat(a.intersection(b)).isEqualTo(all.include(1));
          assertThat(b.difference(a)).isEqualTo(all.include(0, 2));
          assertThat(a.difference(all)).isEqualTo(Group.empty());
          assertThat(Group.empty().union(all).rank()).hasValue(world.rank());
          assertThat(a.rank().isPresent()).isEqualTo(world.rank() % 2 == 1);
          assertThat(a.translate(0, b)).isEqualTo(NO_RANK);
          fails(() -> all.include(1, 1), Kind.RANK, "twice");
          fails(() -> all.include(4), Kind.RANK, "no rank 4");
        });
  }

  @Test
  void attributesAreCopiedAndDiscardedAsTheirKeysSay() {
    Mpi.run(
        1,
        world -> {
          List<Integer> discarded = new ArrayList<>();
          Attribute<String> local = new Attribute<>();
          Attribute<Integer> depth =
              new Attribute<>() {
                @Override
                public Optional<Integer> copy(Integer value) {
                  return Optional.of(value + 1);
                }

                @Override
                public void discard(Integer value) {
                  discarded.add(value);
                }
              };
          world.labels().set(local, "here");
          world.labels().set(depth, 0);
          world.labels().set(depth, 10);
          try (Communicator copy = world.duplicate()) {
            assertThat(copy.labels().get(depth)).contains(11);
            assertThat(copy.labels().get(local)).isEmpty();
          }
          assertThat(discarded).containsExactly(0, 11);
        });
  }

  @Test
  void errorsNameTheCommunicatorAndTheWorldRank() {
    Mpi.run(
        2,
        world -> {
          Communicator alone = world.split(world.rank(), 0);
          alone.labels().setName("solver");
          alone.labels().setHint("purpose", "test");
          assertThat(alone.labels().hints()).containsEntry("purpose", "test");
          alone.close();
          String who = "rank 0 of communicator solver (world rank " + world.rank() + ")";
          fails(alone::barrier, Kind.CLOSED, who);
          fails(() -> world.split(-1, 0), Kind.ARGUMENT, "colour -1");
        });
  }
}
