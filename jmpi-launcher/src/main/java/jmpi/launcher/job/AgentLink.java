package jmpi.launcher.job;

import jmpi.internal.bootstrap.Frame;

/** jmpirun's way to one agent. */
interface AgentLink {
  /** Sends a frame, and never waits. */
  void send(Frame frame);

  /** Whether the agent has started, and so may have ranks to end. */
  boolean isUp();

  /** Hangs up, which ends the agent. */
  void close();

  /** Gives the agent until the deadline to end by itself. */
  void awaitEnd(long deadlineNanos) throws InterruptedException;
}
