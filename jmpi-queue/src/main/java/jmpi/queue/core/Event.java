package jmpi.queue.core;

import java.util.List;
import java.util.Map;

/** What the scheduler is told. One that comes too late to matter is ignored. */
public sealed interface Event {
  /** The queue starts, or starts again, with these hosts. */
  record Open(List<HostSpec> hosts) implements Event {}

  record Configure(PowerRules rules) implements Event {}

  /** The job's number is one more than that of the last. */
  record Submit(JobSpec spec) implements Event {}

  record Cancel(int job) implements Event {}

  /** Nothing more is to start. With {@code save}, running jobs are to save and end. */
  record Drain(boolean save) implements Event {}

  /** A running job's program has shown itself to be malleable, up to that size. */
  record Malleable(int job, int max) implements Event {}

  /** A resize is over, well or badly. The job has these ranks by host, and can start no others. */
  record Settled(int job, Map<String, Integer> ranks) implements Event {}

  record Exited(int job, int status) implements Event {}

  /** A job was ended from outside before it had finished, as when the machine went down. */
  record Interrupted(int job) implements Event {}

  /** Whether a host answered a check that began when it had been in that state since that time. */
  record Checked(String host, Power power, long since, boolean up) implements Event {}

  /** The command that was to switch a host on or off has failed. */
  record SwitchFailed(String host, Power goal) implements Event {}

  record Ups(boolean onBattery) implements Event {}
}
