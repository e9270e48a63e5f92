package jmpi.launcher.agent;

import jmpi.internal.control.FromAgent;
import jmpi.internal.control.FromRank;

/** An agent's way to jmpirun. Any thread may call it. */
public interface Upstream {
  /** Sends a message, and never waits. */
  void send(FromAgent message);

  /** Sends a message from or about a rank, and never waits. */
  default void send(int rank, FromRank message) {
    send(new FromAgent.OfRank(rank, message));
  }

  /** Sends a rank's output, and waits while its reader is behind. */
  void sendOutput(int rank, FromRank.Output output) throws InterruptedException;
}
