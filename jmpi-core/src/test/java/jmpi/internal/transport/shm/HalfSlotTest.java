package jmpi.internal.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import jmpi.Data;
import jmpi.internal.datatype.View;
import jmpi.internal.transport.FrameSink;
import jmpi.internal.transport.Link;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HalfSlotTest implements FrameSink {
  private static final int[] LENGTHS = {0, 0, 0, 1, 32, 64};

  private final Ring ring = new Ring(4096);
  private final ByteBuffer memory = ByteBuffer.allocateDirect(ring.byteSize());
  private final RingReader reader =
      new RingReader(memory, ring, true, new int[] {0, 1}, this, _ -> {});
  private final RingWriter[] writers = {
    new RingWriter(memory, ring, 0), new RingWriter(memory, ring, 1)
  };
  private long written;
  private long read;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void framesWithAndWithoutPayloadKeepTheirOrderLapAfterLap(boolean shared) {
    Random random = new Random(7);
    byte[] likeFlags = new byte[64];
    Arrays.fill(likeFlags, (byte) 1);
    View payload = (View) Data.of(likeFlags);
    while (written < 50_000) {
      for (int frames = random.nextInt(50); frames > 0; frames--) {
        int bytes = LENGTHS[random.nextInt(LENGTHS.length)];
        long taken =
            shared
                ? writers[random.nextInt(2)].writeInTurn(1, written, 0, bytes, payload, 0, bytes)
                : writers[0].write(1, written, 0, bytes, payload, 0, bytes);
        written += taken == Link.FULL ? 0 : 1;
      }
      for (int frames = random.nextInt(50); frames > 0; frames--) {
        boolean due = read < written;
        assertThat(reader.read()).isEqualTo(due);
      }
    }
  }

  @Test
  void aRingHoldsTwiceAsManyFramesWithoutPayload() {
    while (writers[0].write(1, written, 0, 0, View.EMPTY, 0, 0) != Link.FULL) {
      written++;
    }
    assertThat(written).isEqualTo(2L * ring.slots());
  }

  @Override
  public void frame(
      int peer,
      int kind,
      long context,
      long first,
      long second,
      MemorySegment payload,
      long at,
      int bytes) {
    assertThat(context).isEqualTo(read++);
    assertThat(second).isEqualTo(bytes);
  }

  @Override
  public void lost(int peer, String cause) {
    throw new AssertionError(cause);
  }
}
