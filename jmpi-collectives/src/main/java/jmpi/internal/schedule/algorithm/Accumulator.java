package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * A partial result that is sent while its successor is being computed. The two alternate between
 * the output and one spare span, in such a way that the last lands in the output with no copy.
 */
final class Accumulator {
  private final ScheduleBuilder plan;
  private final Span out;
  private final Span spare;
  private Span current;
  private boolean nextIsOut;

  Accumulator(ScheduleBuilder plan, Span in, Span out, int updates) {
    this.plan = plan;
    this.out = out;
    current = in;
    nextIsOut = updates % 2 == 1 && !in.isSameAs(out);
    spare = updates > (nextIsOut ? 1 : 0) ? plan.scratch(out.bytes()) : Span.NOTHING;
  }

  Span current() {
    return current;
  }

  /** Where the next partial result goes; from now on that is the current one. */
  Span advance() {
    current = nextIsOut ? out : spare;
    nextIsOut = !nextIsOut;
    return current;
  }

  void finish() {
    plan.copy(current, out);
  }
}
