package jmpi.internal.kernel;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Owners exclude each other and see each other's plain writes, across a hand-over too. */
@JCStressTest
@Outcome(
    id = {"2, 3", "3, 1", "3, 2"},
    expect = ACCEPTABLE,
    desc = "the three increments happened one after another")
@State
public class EngineLockStress {
  private final EngineLock lock = new EngineLock();
  private int count;

  @Actor
  public void driver(II_Result result) {
    lock.lock();
    count++;
    if (lock.wanted) {
      lock.handOver();
    }
    result.r1 = ++count;
    lock.unlock();
  }

  @Actor
  public void caller(II_Result result) {
    lock.lock();
    result.r2 = ++count;
    lock.unlock();
  }
}
