package jmpi.launcher.agent;

import jmpi.internal.control.FromRank;
import jmpi.launcher.protocol.Outbox;
import org.jspecify.annotations.Nullable;

/** What an agent knows of one of its ranks. */
final class LocalRank {
  /** How far the rank has come. It only moves down this list. */
  enum State {
    STARTING,
    /** It has called init. */
    RUNNING,
    /** It has closed the library. */
    CLOSED,
    /** Its control channel has ended, though it had not closed the library. */
    EXITING,
    /** jmpirun has been told its exit status. */
    EXITED
  }

  final int number;
  final Outbox outbox = new Outbox();
  private State state = State.STARTING;

  /** Whether its control channel is open. */
  boolean connected;

  /** Whether it is on its way out, and so no longer counts among those that share the host. */
  boolean released;

  /**
   * The exit of its process, which is reported once the control channel has been read to its end.
   */
  FromRank.@Nullable Exited heldExit;

  LocalRank(int number) {
    this.number = number;
  }

  State state() {
    return state;
  }

  void reach(State next) {
    if (next.compareTo(state) > 0) {
      state = next;
    }
  }
}
