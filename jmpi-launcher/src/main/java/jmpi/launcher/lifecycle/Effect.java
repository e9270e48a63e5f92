package jmpi.launcher.lifecycle;

import java.util.List;
import java.util.Map;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.ToAgent;
import jmpi.launcher.spi.Host;

/** Something that a job wants done. Effects are carried out in their order. */
public sealed interface Effect {
  /**
   * Give a plan to these agents, first starting those that are new.
   *
   * @param hosts the host of every agent that the job has had
   */
  record StartWorld(JobPlan plan, List<Host> hosts, List<Integer> agents) implements Effect {}

  record Send(int host, ToAgent message) implements Effect {}

  /** Close the connection to an agent, or stop starting it. Nothing more is sent to it. */
  record HangUp(int host) implements Effect {}

  /** Read standard input for the ranks. No login can ask for a passphrase any more. */
  record StartInput() implements Effect {}

  /** Tell the user. */
  record Say(String text) implements Effect {}

  /** From now on, report SIGTERM as an event while {@link JobMachine#savesOnTerm} holds. */
  record CatchTerm() implements Effect {}

  /** About the job's size. */
  sealed interface Elastic extends Effect {}

  /**
   * Find hosts and programs for new ranks, which may take long.
   *
   * @param busy how many ranks each host runs
   */
  record Place(int serial, PlacementOrder order, Map<Host, Integer> busy) implements Elastic {}

  /** This host has failed, so put new ranks there only if the others are full. */
  record Avoid(Host host) implements Elastic {}

  /** Undo every {@link Avoid}. */
  record AvoidNone() implements Elastic {}

  /** Read the hostfile or discovery script at this interval, until the job is over. */
  record WatchHosts(long intervalMillis) implements Elastic {}

  /** Answer {@link Event.ResizeAsked}. */
  record Reply(int caller, boolean resized, String details) implements Elastic {}
}
