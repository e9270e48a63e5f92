package jmpi.launcher.job;

import jmpi.internal.control.JobPlan;
import jmpi.internal.control.ToAgent;

/** jmpirun's way to one agent. */
interface AgentLink {
  /** Has the agent start the last world of a plan. */
  void assign(JobPlan plan);

  /** Sends a message, and never waits. */
  void send(ToAgent message);

  /** Whether the agent has started, and has not been hung up on. */
  boolean isUp();

  /** Hangs up, which ends the agent. */
  void close();

  /** Gives the agent until the deadline to end by itself. */
  void awaitEnd(long deadlineNanos) throws InterruptedException;
}
