package jmpi.internal.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import jmpi.Data;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Memory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("memory")
class HalfSlotTest {
  private static final int[] LENGTHS = {0, 0, 0, 1, 32, 64};

  private long written;
  private long read;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void framesWithAndWithoutPayloadKeepTheirOrderLapAfterLap(boolean shared) {
    Rig rig =
        new Rig(4096, shared, true) {
          @Override
          public boolean frame(
              int kind, long context, long first, long second, Memory payload, long at, int bytes) {
            assertThat(context).isEqualTo(read++);
            assertThat(second).isEqualTo(bytes);
            return false;
          }
        };
    Random random = new Random(7);
    byte[] likeFlags = new byte[64];
    Arrays.fill(likeFlags, (byte) 1);
    View payload = (View) Data.of(likeFlags);
    while (written < 50_000) {
      for (int frames = random.nextInt(50); frames > 0; frames--) {
        int bytes = LENGTHS[random.nextInt(LENGTHS.length)];
        RingWriter writer = rig.writers[shared ? random.nextInt(2) : 0];
        boolean taken =
            (bytes == 0 && random.nextInt(10) > 0)
                ? writer.offerHeader(1, written, 0, 0)
                : writer.offer(1, written, 0, bytes, payload, 0, bytes) != Link.FULL;
        written += taken ? 1 : 0;
      }
      for (int frames = random.nextInt(50); frames > 0; frames--) {
        boolean due = read < written;
        assertThat(rig.read()).isEqualTo(due);
      }
    }
  }

  @Test
  void aRingHoldsTwiceAsManyFramesWithoutPayload() {
    Rig rig = new Rig(4096, false, true);
    while (rig.write(0, 1, 0)) {
      written++;
    }
    assertThat(written).isEqualTo(2L * rig.ring.slots());
  }

  @Test
  void framesArriveAfterTheLapsInAFlagHaveWrappedAround() {
    Rig rig = new Rig(false);
    int frames = 2 * rig.ring.slots() * (1 << (Long.SIZE - Ring.LAP_SHIFT - 1)) + 1000;
    for (int frame = 0; frame < frames; frame++) {
      rig.write(0, 1, 0);
      rig.read();
    }
    assertThat(rig.intact).isEqualTo(frames);
    assertThat(rig.read()).isFalse();
  }
}
