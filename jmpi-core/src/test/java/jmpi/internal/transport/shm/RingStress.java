package jmpi.internal.transport.shm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import jmpi.Data;
import jmpi.internal.datatype.View;
import jmpi.internal.transport.FrameSink;
import jmpi.internal.transport.Link;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Races on a ring. Each result is intact frames less those written, then damaged frames. */
public final class RingStress {
  private RingStress() {}

  /** A tiny ring, in whose frames every word and byte repeats the frame's kind. */
  static final class Rig implements FrameSink {
    static final int PIECE = 64;

    final Ring ring = new Ring(4 * PIECE);
    final ByteBuffer memory = ByteBuffer.allocateDirect(ring.byteSize());
    final RingReader reader = new RingReader(memory, ring, new int[] {0, 1}, this, _ -> {});
    final RingWriter[] writers = {new RingWriter(memory, ring, 0), new RingWriter(memory, ring, 1)};
    int intact;
    int damaged;

    boolean write(int sender, int kind, int bytes, boolean inTurn) {
      byte[] payload = new byte[bytes];
      Arrays.fill(payload, (byte) kind);
      View view = (View) Data.of(payload);
      long taken =
          inTurn
              ? writers[sender].writeInTurn(kind, kind, kind, kind, view, 0, bytes)
              : writers[sender].write(kind, kind, kind, kind, view, 0, bytes);
      return taken != Link.FULL;
    }

    void report(II_Result result, int written) {
      while (reader.read()) {
        // Whatever the race left in the ring.
      }
      result.r1 = intact - written;
      result.r2 = damaged;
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
      boolean whole = context == kind && first == kind && second == kind;
      for (int i = 0; i < bytes; i++) {
        whole &= payload.get(JAVA_BYTE, at + i) == kind;
      }
      intact += whole ? 1 : 0;
      damaged += whole ? 0 : 1;
    }

    @Override
    public void lost(int peer, String cause) {
      damaged++;
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "none missing, none damaged")
  @State
  public static class AFrameIsSeenWholeOrNotAtAll {
    private final Rig rig = new Rig();

    @Actor
    public void writer() {
      rig.write(0, 1, 8, false);
      rig.write(0, 2, Rig.PIECE, false);
    }

    @Actor
    public void reader() {
      rig.reader.read();
      rig.reader.read();
    }

    @Arbiter
    public void count(II_Result result) {
      rig.report(result, 2);
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "none missing, none damaged")
  @State
  public static class TheSecondHalfOfASlotIsNotSkipped {
    private final Rig rig = new Rig();

    public TheSecondHalfOfASlotIsNotSkipped() {
      rig.write(0, 1, 0, false);
      rig.reader.read();
    }

    @Actor
    public void writer() {
      rig.write(0, 2, 0, false);
      rig.write(0, 3, 8, false);
    }

    @Actor
    public void reader() {
      rig.reader.read();
      rig.reader.read();
    }

    @Arbiter
    public void count(II_Result result) {
      rig.report(result, 3);
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "none missing, none damaged")
  @State
  public static class AFullRingIsNotOverwrittenWhileItIsRead {
    private final Rig rig = new Rig();
    private int written;

    public AFullRingIsNotOverwrittenWhileItIsRead() {
      while (rig.write(0, 1, Rig.PIECE, false)) {
        written++;
      }
    }

    @Actor
    public void writer() {
      for (int tries = 0; tries < 4; tries++) {
        written += rig.write(0, 2, Rig.PIECE, false) ? 1 : 0;
      }
    }

    @Actor
    public void reader() {
      rig.reader.read();
      rig.reader.read();
    }

    @Arbiter
    public void count(II_Result result) {
      rig.report(result, written);
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "none missing, none damaged")
  @State
  public static class WritersOfASharedRingTakeTurns {
    private final Rig rig = new Rig();
    private boolean first;
    private boolean second;

    @Actor
    public void one() {
      first = rig.write(0, 1, Rig.PIECE, true);
    }

    @Actor
    public void other() {
      second = rig.write(1, 2, Rig.PIECE, true);
    }

    @Arbiter
    public void count(II_Result result) {
      rig.report(result, (first ? 1 : 0) + (second ? 1 : 0));
    }
  }
}
