package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ObjectInputFilter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CodecTest {
  private enum Phase {
    SOLID,
    GAS
  }

  private sealed interface Tree {}

  private record Leaf(String label, long weight) implements Tree {}

  private record Fork(List<Tree> children) implements Tree {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Sample(
      double[][] grid,
      boolean[] mask,
      Phase phase,
      Map<String, Set<Integer>> index,
      Optional<Character> mark,
      Tree tree,
      String missing) {}

  private record Opaque(Thread thread) {}

  private static final Sample SAMPLE =
      new Sample(
          new double[][] {{1, -0.5}, {}},
          new boolean[] {true, false},
          Phase.GAS,
          Map.of("größe", Set.of(3)),
          Optional.of('x'),
          new Fork(List.of(new Leaf("a", 1L << 40), new Fork(List.of()))),
          null);

  @Test
  void aNestedRecordArrivesWhole() {
    Codec<Sample> codec = Codec.of(Sample.class);
    Fabric.SHM.run(
        2,
        world -> {
          if (world.rank() == 0) {
            world.send(SAMPLE, codec, 1, 4);
          } else {
            assertThat(world.receive(codec, 0, 4)).usingRecursiveComparison().isEqualTo(SAMPLE);
          }
        });
  }

  @Test
  void objectsCanBeBroadcastAndGathered() {
    Codec<String> codec = Codec.of(String.class);
    Mpi.run(
        3,
        world -> {
          assertThat(world.broadcast(world.rank() == 2 ? "go" : null, codec, 2)).isEqualTo("go");
          assertThat(world.allGather("x".repeat(world.rank()), codec))
              .containsExactly("", "x", "xx");
        });
  }

  @Test
  void aMessageOfAnotherTypeIsRefusedWithItsSourceAndTag() {
    Mpi.run(
        1,
        world -> {
          world.send(new Leaf("a", 1), Codec.of(Leaf.class), 0, 4);
          assertThatThrownBy(() -> world.receive(Codec.of(Fork.class), 0, 4))
              .isInstanceOf(MpiException.class)
              .hasMessageContainingAll("from rank 0 with tag 4", "Fork", "another type");
        });
  }

  @Test
  void anUnsupportedComponentIsNamedWhenTheCodecIsMade() {
    assertThatThrownBy(() -> Codec.of(Opaque.class))
        .hasMessageContainingAll("Opaque", "java.lang.Thread");
  }

  @Test
  void aCycleIsRefused() {
    Fork loop = new Fork(new ArrayList<>());
    loop.children().add(loop);
    assertThatThrownBy(() -> Codec.of(Tree.class).encode(loop)).hasMessageContaining("cycle");
  }

  @Test
  void damagedBytesGiveAValueOrOurErrorAndNothingElse() {
    Codec<Sample> codec = Codec.of(Sample.class);
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
      byte[] bytes = codec.encode(SAMPLE);
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
      try {
        codec.decode(bytes);
      } catch (MpiException e) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void serialisationReadsOnlyWhatTheFilterAllows() {
    LocalDate date = LocalDate.of(2000, 2, 29);
    Codec<LocalDate> allowing = Codec.serialized(LocalDate.class, filter("java.time.*"));
    Codec<LocalDate> silent = Codec.serialized(LocalDate.class, filter("java.util.*"));
    assertThat(allowing.decode(allowing.encode(date))).isEqualTo(date);
    assertThatThrownBy(() -> silent.decode(silent.encode(date))).hasMessageContaining("REJECTED");
  }

  private static ObjectInputFilter filter(String pattern) {
    return ObjectInputFilter.Config.createFilter(pattern);
  }
}
