package jmpi.internal.datatype;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import jmpi.Data;
import jmpi.Datatype;
import org.junit.jupiter.api.Test;

class WordCopierTest {
  private static final int ROOM = 32;

  private static final List<Supplier<Data>> MEMORIES =
      List.of(
          () -> Data.of(new byte[ROOM]),
          () -> Data.of(new short[ROOM / 2]),
          () -> Data.of(new int[ROOM / 4]),
          () -> Data.of(new long[ROOM / 8 + 1], 1, ROOM / 8),
          () -> Data.of(new double[ROOM / 8 + 2]).slice(2, ROOM / 8),
          () -> Data.of(ByteBuffer.allocateDirect(ROOM)));

  private final Random random = new Random(1);
  private final WordCopier copier = new WordCopier();

  @Test
  void movesTheSameBytesAsACopyBetweenAnyTwoKindsOfMemory() {
    for (Supplier<Data> source : MEMORIES) {
      for (Supplier<Data> target : MEMORIES) {
        for (int bytes = 0; bytes <= Long.BYTES; bytes++) {
          for (int from : new int[] {0, 3, 4, 8, 24}) {
            for (int to : new int[] {0, 1, 4, 16, 24}) {
              check((View) source.get(), from, (View) target.get(), to, bytes);
            }
          }
        }
      }
    }
  }

  @Test
  void leavesNothingOfAnEarlierMessageInAShortWord() {
    View ones = (View) Data.of(new short[] {-1, -1, -1, -1});
    assertThat(copier.read(ones, 0, 8)).isEqualTo(-1);
    assertThat(Long.bitCount(copier.read(ones, 0, 2))).isEqualTo(16);
  }

  private void check(View source, int from, View target, int to, int bytes) {
    byte[] sent = fill(source);
    byte[] expected = fill(target);
    System.arraycopy(sent, from, expected, to, bytes);

    copier.write(copier.read(source, from, bytes), target, to, bytes);

    byte[] actual = new byte[ROOM];
    target.copyTo(Data.of(actual));
    assertThat(actual).as("%s at %d to %s at %d", source, from, target, to).isEqualTo(expected);
  }

  private byte[] fill(View view) {
    byte[] content = new byte[ROOM];
    random.nextBytes(content);
    Data.of(content).copyTo(view.as(Datatype.BYTE, ROOM));
    return content;
  }
}
