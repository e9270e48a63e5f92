package jmpi.internal.datatype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.MpiException;
import org.junit.jupiter.api.Test;

class DerivedTypePropertyTest {
  private static final int SEEDS = 1500;

  private static void forRandomTypes(BiConsumer<TypeMap, Random> property) {
    Random random = new Random(1);
    for (int i = 0; i < SEEDS; i++) {
      TypeMap map = TypeMap.random(random, 1 + i % 3);
      try {
        property.accept(map, random);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("type " + i + ", " + map.type + ": " + map.entries, e);
      }
    }
  }

  /** Random memory that holds the elements exactly, with no byte to spare. */
  private static final class Laid {
    final long[] addresses;
    final int origin;
    final byte[] memory;
    final View view;

    Laid(TypeMap map, long count, Random random) {
      addresses = map.addresses(count);
      origin = (int) -Arrays.stream(addresses).min().orElse(0);
      memory = new byte[(int) (origin + Arrays.stream(addresses).max().orElse(-1) + 1)];
      random.nextBytes(memory);
      int cut = random.nextInt(memory.length + 1);
      Data whole =
          random.nextInt(4) > 0
              ? Data.of(memory)
              : View.concatenate(
                  Data.of(memory, 0, cut), Data.empty(), Data.of(memory, cut, memory.length - cut));
      view = (View) whole.as(map.type, origin, count);
    }

    byte[] packed() {
      byte[] packed = new byte[addresses.length];
      for (int i = 0; i < packed.length; i++) {
        packed[i] = memory[origin + (int) addresses[i]];
      }
      return packed;
    }
  }

  private static void inPieces(int bytes, Random random, BiConsumer<Integer, Integer> action) {
    int longest = random.nextBoolean() ? 20 : bytes;
    for (int at = 0; at < bytes; ) {
      int piece = Math.min(bytes - at, random.nextInt(longest + 1));
      action.accept(at, piece);
      at += piece;
    }
  }

  private static List<Long> bounds(Datatype type) {
    return List.of(
        type.size(), type.lowerBound(), type.extent(), type.trueLowerBound(), type.trueExtent());
  }

  @Test
  void boundsAreThoseOfTheTypeMap() {
    forRandomTypes(
        (map, _) ->
            assertThat(bounds(map.type))
                .containsExactly(
                    (long) map.addresses(1).length,
                    map.lowerBound(),
                    map.extent(),
                    map.trueLow(),
                    map.trueHigh() - map.trueLow()));
  }

  @Test
  void readingInAnyPiecesFollowsTheTypeMap() {
    forRandomTypes(
        (map, random) -> {
          Laid laid = new Laid(map, random.nextInt(5), random);
          byte[] read = new byte[laid.addresses.length];
          MemorySegment to = MemorySegment.ofArray(read);
          inPieces(read.length, random, (at, bytes) -> laid.view.read(at, to, at, bytes));
          assertThat(read).isEqualTo(laid.packed());
        });
  }

  @Test
  void writingInAnyPiecesLeavesTheGapsAlone() {
    forRandomTypes(
        (map, random) -> {
          Laid laid = new Laid(map, random.nextInt(5), random);
          byte[] message = new byte[laid.addresses.length];
          random.nextBytes(message);
          byte[] expected = laid.memory.clone();
          for (int i = 0; i < message.length; i++) {
            expected[laid.origin + (int) laid.addresses[i]] = message[i];
          }
          MemorySegment from = MemorySegment.ofArray(message);
          inPieces(message.length, random, (at, bytes) -> laid.view.write(at, from, at, bytes));
          assertThat(laid.memory).isEqualTo(expected);
        });
  }

  @Test
  void aSliceIsThoseElements() {
    forRandomTypes(
        (map, random) -> {
          Laid laid = new Laid(map, 4, random);
          int size = (int) map.type.size();
          byte[] slice = new byte[2 * size];
          laid.view.slice(1, 2).copyTo(Data.of(slice));
          assertThat(slice).isEqualTo(Arrays.copyOfRange(laid.packed(), size, 3 * size));
        });
  }

  @Test
  void oneByteOutsideTheMemoryIsRefused() {
    forRandomTypes(
        (map, random) -> {
          Laid laid = new Laid(map, 2, random);
          if (laid.memory.length > 0) {
            int shifted = laid.origin + (random.nextBoolean() ? 1 : -1);
            assertThatThrownBy(() -> Data.of(laid.memory).as(map.type, shifted, 2))
                .isInstanceOf(MpiException.class)
                .hasMessageContaining("do not fit");
          }
        });
  }

  @Test
  void primitivesAreCountedInPartOfAMessage() {
    forRandomTypes(
        (map, _) -> {
          long[] expected = new long[2 * (int) map.type.size() + 1];
          Arrays.fill(expected, 1, expected.length, -1);
          int position = 0;
          for (int i = 0; i < 2 * map.entries.size(); i++) {
            position += (int) map.entries.get(i % map.entries.size()).primitive().size();
            expected[position] = i + 1L;
          }
          assertThat(LongStream.range(0, expected.length).map(map.type::primitivesIn).toArray())
              .isEqualTo(expected);
          List<Datatype> kinds =
              map.entries.stream().map(TypeMap.Entry::primitive).distinct().toList();
          assertThat(map.type.primitive().orElse(null))
              .isEqualTo(kinds.size() == 1 ? kinds.getFirst() : null);
        });
  }

  @Test
  void aDecodedTypeHasTheSameBoundsAndRuns() {
    forRandomTypes(
        (map, random) -> {
          Datatype decoded = TypeCodec.decode(TypeCodec.encode(map.type));
          assertThat(bounds(decoded)).isEqualTo(bounds(map.type));
          long[] addresses = map.addresses(3);
          int at = random.nextInt(addresses.length + 1);
          LongStream.Builder seen = LongStream.builder();
          DerivedType.forEachRun(
              decoded,
              at,
              addresses.length - at,
              (address, bytes) -> LongStream.range(address, address + bytes).forEach(seen));
          assertThat(seen.build().toArray())
              .isEqualTo(Arrays.copyOfRange(addresses, at, addresses.length));
        });
  }
}
