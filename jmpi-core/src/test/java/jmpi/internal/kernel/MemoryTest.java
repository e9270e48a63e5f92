package jmpi.internal.kernel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("memory")
class MemoryTest {
  private static final int ROOM = 32;
  private static final List<Supplier<Memory>> MEMORIES =
      List.of(
          () -> Memory.allocate(ROOM),
          () -> Memory.ofArray(new short[ROOM / 2], ROOM / 2, 2),
          () -> Memory.ofArray(new float[ROOM / 4], ROOM / 4, 4),
          () -> Memory.ofArray(new double[ROOM / 8], ROOM / 8, 8),
          () -> Memory.of(Arena.ofAuto().allocate(ROOM)),
          () -> Memory.of(Arena.ofShared().allocate(ROOM)),
          () -> Memory.of(MemorySegment.ofBuffer(ByteBuffer.allocateDirect(ROOM))),
          () -> Memory.ofOwn(Arena.ofAuto().allocate(ROOM)));

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void wordsAndCopiesMoveTheSameBytesBetweenAnyTwoKindsOfMemory(boolean asWord) {
    for (Supplier<Memory> source : MEMORIES) {
      for (Supplier<Memory> target : MEMORIES) {
        for (int bytes = 0; bytes <= Long.BYTES; bytes++) {
          for (int from : new int[] {0, 3, 4, 8, 24}) {
            for (int to : new int[] {0, 1, 4, 16, 24}) {
              check(source.get(), from, target.get(), to, bytes, asWord);
            }
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"-1,0,8", "25,0,8", "0,-1,8", "0,25,8", "0,0,-1", "0,0,33"})
  void aCopyNeverLeavesItsMemory(long from, long to, long bytes) {
    assertThatThrownBy(() -> Memory.allocate(ROOM).copyTo(from, Memory.allocate(ROOM), to, bytes))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void freedMemoryThrows() {
    Memory freed;
    try (Arena arena = Arena.ofShared()) {
      freed = Memory.of(arena.allocate(ROOM));
    }
    assertThatThrownBy(() -> freed.getWord(0, 8)).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> Memory.allocate(ROOM).copyTo(0, freed, 0, ROOM))
        .isInstanceOf(IllegalStateException.class);
  }

  private void check(Memory source, int from, Memory target, int to, int bytes, boolean asWord) {
    byte[] sent = fill(source);
    byte[] expected = fill(target);
    System.arraycopy(sent, from, expected, to, bytes);
    if (asWord) {
      target.putWord(to, source.getWord(from, bytes), bytes);
    } else {
      source.copyTo(from, target, to, bytes);
    }
    assertThat(Arrays.mismatch(target.segment().toArray(JAVA_BYTE), expected)).isEqualTo(-1);
  }

  private byte[] fill(Memory memory) {
    byte[] content = new byte[ROOM];
    random.nextBytes(content);
    memory.segment().copyFrom(MemorySegment.ofArray(content));
    return content;
  }
}
