package jmpi.tests.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;

/** An error outside the program's main line leaves a rank working, or ends the job and is named. */
class RankErrorTest {
  private static Result fullHeap(String what) {
    return Product.jmpirun(
            "-np",
            2,
            "-J-Xmx24m",
            "--deadlock-interval",
            0.1,
            "--timeout",
            90,
            FullHeap.class,
            what)
        .run();
  }

  @Test
  void aRankGoesOnAfterItsHeapWasFullWhileJmpirunAskedAfterIt() {
    assertThat(fullHeap("recovers").succeeded().lines()).containsExactly("2", "2");
  }

  @Test
  void aHeapThatStaysFullIsNamed() {
    assertThat(fullHeap("fails").exitedWith(1).err())
        .containsPattern("jmpirun: rank 1 on \\S+ threw .*(\n.*)?OutOfMemoryError.* heap");
  }

  @Test
  void aRankThatClosesOnItsWayToFailingIsTheCauseRatherThanItsPeer() {
    Product.jmpirun("-np", 2, Hangs.class, "fails slowly").run().exitedWith(3);
  }

  @Test
  void aCallThatFailsUnnoticedOnAWorkerEndsTheJob() {
    assertThat(Product.jmpirun("-np", 2, Hangs.class, "unnoticed").run().exitedWith(1).err())
        .containsPattern("jmpirun: rank 1 on \\S+ threw an exception:\njmpi.MpiException: .*7");
  }
}
