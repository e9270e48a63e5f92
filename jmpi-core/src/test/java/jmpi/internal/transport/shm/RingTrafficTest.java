package jmpi.internal.transport.shm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Random;
import jmpi.Data;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Memory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("memory")
class RingTrafficTest {
  private final Random random = new Random(11);
  private final byte[] source = new byte[200_000];
  private final ArrayDeque<byte[]> due = new ArrayDeque<>();
  private Ring ring;
  private RingReader reader;
  private RingWriter writer;
  private int expected;

  @ParameterizedTest
  @CsvSource({"4096,false", "4096,true", "262144,false", "262144,true"})
  void payloadsOfAnyLengthOutliveSkipsAndClaimedLines(int dataBytes, boolean readerClaims) {
    open(dataBytes, readerClaims);
    for (int round = 0; round < 2000; round++) {
      for (int frames = random.nextInt(40); frames > 0; frames--) {
        boolean wasEmpty = due.isEmpty();
        int bytes = random.nextInt(1 << random.nextInt(18));
        long taken = write(bytes);
        if (wasEmpty) {
          assertThat(taken).as("an empty ring has room").isNotEqualTo(Link.FULL);
        }
        if (taken != Link.FULL && bytes <= ring.wholeBytes()) {
          assertThat(taken).isEqualTo(bytes);
        } else if (taken != Link.FULL && taken < bytes) {
          assertThat(taken % Link.PAYLOAD_GRAIN).isZero();
        }
      }
      writer.claimAhead();
      for (int frames = random.nextInt(40); frames > 0; frames--) {
        boolean any = !due.isEmpty();
        assertThat(reader.read(1)).isEqualTo(any);
      }
    }
  }

  @Test
  void framesThatNobodyExpectsStayInTheRing() {
    open(4096, false);
    for (int frames = 0; frames < 10; frames++) {
      write(8);
    }
    assertThat(reader.read(RingReader.MOST_IN_A_ROW)).isTrue();
    assertThat(due).hasSize(9);

    expected = 4;
    assertThat(reader.read(RingReader.MOST_IN_A_ROW)).isTrue();
    assertThat(due).hasSize(5);
  }

  private void open(int dataBytes, boolean readerClaims) {
    random.nextBytes(source);
    Rig rig =
        new Rig(dataBytes, false, readerClaims) {
          @Override
          public boolean frame(
              int kind, long context, long first, long second, Memory payload, long at, int bytes) {
            assertThat(new long[] {kind, context, first, second}).containsExactly(1, 2, 3, 4);
            byte[] content = payload.segment().asSlice(at, bytes).toArray(JAVA_BYTE);
            assertThat(Arrays.mismatch(content, due.remove())).isEqualTo(-1);
            return --expected > 0;
          }
        };
    ring = rig.ring;
    reader = rig.reader;
    writer = rig.writers[0];
  }

  private long write(int bytes) {
    int at = random.nextInt(source.length - bytes);
    long taken = writer.offer(1, 2, 3, 4, (View) Data.of(source), at, bytes);
    if (taken != Link.FULL) {
      due.add(Arrays.copyOfRange(source, at, at + (int) taken));
    }
    return taken;
  }
}
