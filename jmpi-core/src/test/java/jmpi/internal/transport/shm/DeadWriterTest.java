package jmpi.internal.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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
    Rig rig = new Rig();
    Words words = new Words(rig.memory);
    assertThat(rig.write(1, 1, Rig.PIECE, true)).isTrue();
    long slots = words.get(Ring.SLOTS_WRITTEN);
    long data = words.get(Ring.DATA_WRITTEN);
    boolean flagged = moment.compareTo(Moment.SET_THE_FLAG) >= 0;

    // Writer 0 writes a whole frame, and what it would not have come to is then undone.
    if (moment != Moment.TOOK_THE_LOCK) {
      assertThat(rig.write(0, 2, Rig.PIECE, true)).isTrue();
    }
    words.set(Ring.WRITERS_LOCK, 1);
    if (moment != Moment.STORED_BOTH_COUNTERS) {
      words.set(Ring.DATA_WRITTEN, data);
    }
    if (moment.compareTo(Moment.STORED_ONE_COUNTER) < 0) {
      words.set(Ring.SLOTS_WRITTEN, slots);
    }
    if (!flagged) {
      words.set(Ring.HEAD_BYTES + (int) slots * Ring.LINE + Ring.FLAG, 0);
    }
    assertThat(rig.write(1, 3, Rig.PIECE, true)).isFalse();

    rig.reader.outlive(0);

    int laps = 3 * rig.ring.slots();
    for (int frame = 0; frame < laps; frame++) {
      assertThat(rig.write(1, 3 + frame % 100, Rig.PIECE, true)).isTrue();
      assertThat(rig.reader.read()).isTrue();
    }
    assertThat(rig.damaged).isZero();
    assertThat(rig.intact).isEqualTo(laps + (flagged ? 2 : 1));
  }
}
