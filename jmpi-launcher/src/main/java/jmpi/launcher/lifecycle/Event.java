package jmpi.launcher.lifecycle;

import jmpi.internal.control.FromAgent;

/** Something that happens to a job. A host is named by its index in the job's plan. */
public sealed interface Event {
  /** The first event of every job. */
  record Started() implements Event {}

  /** A host's agent is running. */
  record AgentUp(int host) implements Event {}

  record Received(int host, FromAgent message) implements Event {}

  /** An agent could not be started, or is gone. The message names the host. */
  record HostLost(int host, int status, String message) implements Event {}

  /**
   * Time has passed.
   *
   * @param outputPending whether a slow reader has yet to take output, which is worth waiting for
   */
  record Tick(boolean outputPending) implements Event {}

  /** jmpirun has been told to end, and ranks get this long for their shutdown hooks. */
  record Interrupted(int graceMillis) implements Event {}

  /** After {@link Effect.CatchTerm}: jmpirun has had SIGTERM. */
  record Terminated() implements Event {}

  /** jmpirun has had a signal that it passes on to the ranks. */
  record Signalled(String name) implements Event {}

  /** Whoever watches the job has found a failure, such as a deadlock or the end of its time. */
  record Failed(Failure failure) implements Event {}

  /** About the job's size. */
  sealed interface Elastic extends Event {}

  /** {@code jmpirun resize} wants a size. {@link Effect.Reply} repeats the caller's number. */
  record ResizeAsked(int caller, int size) implements Elastic {}

  /** The answer to {@link Effect.Place}. */
  record Placed(int serial, NewRanks ranks) implements Elastic {}

  /** The other answer to {@link Effect.Place}. */
  record NotPlaced(int serial, String reason) implements Elastic {}

  /** After {@link Effect.WatchHosts}: the hostfile or discovery script has been read again. */
  record HostsRead(String source, boolean changed) implements Elastic {}

  /** The same, but what it says makes no sense. */
  record HostsUnreadable(String problem) implements Elastic {}
}
