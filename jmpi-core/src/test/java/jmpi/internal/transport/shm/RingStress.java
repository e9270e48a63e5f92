package jmpi.internal.transport.shm;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Races on a ring. Each result is intact frames less those written, then damaged frames. */
public final class RingStress {
  private RingStress() {}

  private static void report(Rig rig, II_Result result, int written) {
    while (rig.read()) {
      // Whatever the race left in the ring.
    }
    result.r1 = rig.intact - written;
    result.r2 = rig.damaged;
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "none missing, none damaged")
  @State
  public static class AFrameIsSeenWholeOrNotAtAll {
    private final Rig rig = new Rig(false);

    @Actor
    public void writer() {
      rig.write(0, 1, 8);
      rig.write(0, 2, Rig.PIECE);
    }

    @Actor
    public void reader() {
      rig.read();
      rig.read();
    }

    @Arbiter
    public void count(II_Result result) {
      report(rig, result, 2);
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "none missing, none damaged")
  @State
  public static class TheSecondHalfOfASlotIsNotSkipped {
    private final Rig rig = new Rig(false);

    public TheSecondHalfOfASlotIsNotSkipped() {
      rig.write(0, 1, 0);
      rig.read();
    }

    @Actor
    public void writer() {
      rig.write(0, 2, 0);
      rig.write(0, 3, 8);
    }

    @Actor
    public void reader() {
      rig.read();
      rig.read();
    }

    @Arbiter
    public void count(II_Result result) {
      report(rig, result, 3);
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "none missing, none damaged")
  @State
  public static class AFullRingIsNotOverwrittenWhileItIsRead {
    private final Rig rig = new Rig(false);
    private int written;

    public AFullRingIsNotOverwrittenWhileItIsRead() {
      while (rig.write(0, 1, Rig.PIECE)) {
        written++;
      }
    }

    @Actor
    public void writer() {
      for (int tries = 0; tries < 4; tries++) {
        written += rig.write(0, 2, Rig.PIECE) ? 1 : 0;
      }
    }

    @Actor
    public void reader() {
      rig.read();
      rig.read();
    }

    @Arbiter
    public void count(II_Result result) {
      report(rig, result, written);
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "none missing, none damaged")
  @State
  public static class ClaimedLinesHoldNoUnreadFrame {
    private final Rig rig = new Rig(false);
    private int written;

    public ClaimedLinesHoldNoUnreadFrame() {
      while (rig.write(0, 1, Rig.PIECE)) {
        written++;
      }
    }

    @Actor
    public void writer() {
      rig.writers[0].claimAhead();
      written += rig.write(0, 2, Rig.PIECE) ? 1 : 0;
      rig.writers[0].claimAhead();
    }

    @Actor
    public void reader() {
      rig.read();
      rig.read();
    }

    @Arbiter
    public void count(II_Result result) {
      report(rig, result, written);
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "none missing, none damaged")
  @State
  public static class WritersOfASharedRingTakeTurns {
    private final Rig rig = new Rig(true);
    private boolean first;
    private boolean second;

    @Actor
    public void one() {
      first = rig.write(0, 1, Rig.PIECE);
    }

    @Actor
    public void other() {
      second = rig.write(1, 2, Rig.PIECE);
    }

    @Arbiter
    public void count(II_Result result) {
      report(rig, result, (first ? 1 : 0) + (second ? 1 : 0));
    }
  }
}
