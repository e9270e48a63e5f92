package jmpi.internal.schedule.simulation;

/** What steps cost, in any one unit of time. */
@FunctionalInterface
public interface CostModel {
  /** From the start of a message to its end, if it has both ranks to itself. */
  double message(int from, int to, long bytes);

  /** The part of {@link #message} during which the sender can start nothing else. */
  default double senderBusy(int from, int to, long bytes) {
    return 0;
  }

  /** The part of {@link #message} during which the receiver can take no other message. */
  default double receiverBusy(int from, int to, long bytes) {
    return 0;
  }

  /** Whether a message leaves without waiting for its receive to start. */
  default boolean isEager(long bytes) {
    return false;
  }

  default double reduce(long bytes) {
    return 0;
  }

  default double copy(long bytes) {
    return 0;
  }
}
