package jmpi.internal.kernel;

/** Looks for operations that can never end. It is called as the engine's owner. */
public interface Reviewer {
  /** When a reviewer wants to be called next, besides whenever a wait has lasted long. */
  enum Next {
    NO_SOONER,
    /** Once a call has begun or ended. */
    ON_CHANGE,
    /** At the next look, which is a fraction of a second away. */
    SOON,
    /** As soon as a thread waits again, because that wait is probably in vain too. */
    AT_NEXT_WAIT
  }

  /** Looks at what threads and futures wait for. */
  Next review(EngineState state);

  /**
   * Told of a test that found its operation pending, a few times a second.
   *
   * @param startNanos when the test began
   * @return whether it wants to be told of the next test too
   */
  boolean polled(Operation operation, long startNanos);
}
