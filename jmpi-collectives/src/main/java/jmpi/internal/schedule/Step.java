package jmpi.internal.schedule;

/**
 * One thing that a rank does. Transfers only start, and run until the next {@link Wait}; the other
 * steps happen at once. Messages between two ranks match in the order of their steps.
 */
public sealed interface Step {
  /** Starts to send. */
  record Send(int peer, Span from) implements Step {}

  /** Starts to receive exactly as many bytes as the span has. */
  record Receive(int peer, Span into) implements Step {}

  /**
   * Starts to receive, and combines each piece with {@code other} as it arrives, so that the
   * message is never stored. {@code into} may be {@code other}.
   */
  record ReceiveReduce(int peer, Span other, Span into, boolean incomingIsLeft) implements Step {}

  /** Sets {@code into}, which may be either operand, to {@code left op right}. */
  record Reduce(Span left, Span right, Span into) implements Step {}

  /** Copies between spans that do not overlap. */
  record Copy(Span from, Span into) implements Step {}

  /** Waits for every transfer that has started. */
  record Wait() implements Step {}
}
