package jmpi.internal.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("memory")
class DeadWriterTest {
  /** The last thing that a writer of a shared ring did before it died. */
  enum Moment {
    TOOK_THE_LOCK,
    WROTE_THE_PAYLOAD,
    SET_THE_FLAG,
    STORED_ONE_COUNTER,
    STORED_BOTH_COUNTERS
  }

  @ParameterizedTest
  @EnumSource
  void theOtherWritersGoOnAndNoFrameIsDamaged(Moment moment) {
    Rig rig = new Rig(true);
    Words words = rig.region.words;
    assertThat(rig.write(1, 1, Rig.PIECE)).isTrue();
    long slots = words.get(rig.start + Ring.SLOTS_WRITTEN);
    long data = words.get(rig.start + Ring.DATA_WRITTEN);
    boolean flagged = moment.compareTo(Moment.SET_THE_FLAG) >= 0;

    // Writer 0 writes a whole frame, and what it would not have come to is then undone.
    if (moment != Moment.TOOK_THE_LOCK) {
      assertThat(rig.write(0, 2, Rig.PIECE)).isTrue();
    }
    words.set(rig.start + Ring.WRITERS_LOCK, 1);
    if (moment != Moment.STORED_BOTH_COUNTERS) {
      words.set(rig.start + Ring.DATA_WRITTEN, data);
    }
    if (moment.compareTo(Moment.STORED_ONE_COUNTER) < 0) {
      words.set(rig.start + Ring.SLOTS_WRITTEN, slots);
    }
    if (!flagged) {
      words.set(rig.start + Ring.HEAD_BYTES + (int) slots * Ring.LINE, 0);
    }
    assertThat(rig.write(1, 3, Rig.PIECE)).isFalse();

    rig.reader.outlive(0);

    int laps = 3 * rig.ring.slots();
    for (int frame = 0; frame < laps; frame++) {
      assertThat(rig.write(1, 3 + frame % 100, Rig.PIECE)).isTrue();
      assertThat(rig.read()).isTrue();
    }
    assertThat(rig.damaged).isZero();
    assertThat(rig.intact).isEqualTo(laps + (flagged ? 2 : 1));
  }
}
