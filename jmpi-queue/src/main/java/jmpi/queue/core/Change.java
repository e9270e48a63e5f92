package jmpi.queue.core;

import java.util.List;
import java.util.Map;

/**
 * What the scheduler has decided. A change is both a record of the journal and an order to whoever
 * drives the scheduler, so the names of these types and their components are a stored format.
 */
public sealed interface Change {
  record Opened(List<HostSpec> hosts) implements Change {}

  record Submitted(int job, JobSpec spec) implements Change {}

  /** The job is to start on these slots, by host. */
  record Started(int job, Map<String, Integer> slots) implements Change {}

  /** The job is to take that size. Until that is settled it holds these slots. */
  record Resizing(int job, int size, Map<String, Integer> slots) implements Change {}

  record Resized(int job, Map<String, Integer> slots) implements Change {}

  /**
   * The job is to end: to wait again if it is {@code SAVING}, or for good if {@code CANCELLING}.
   */
  record Stopping(int job, Job.State state) implements Change {}

  /** The job has not ended in time, and is to be killed. */
  record Killing(int job) implements Change {}

  record Requeued(int job) implements Change {}

  record Ended(int job, Job.State state, int status) implements Change {}

  /** A host that is {@code STARTING} or {@code STOPPING} is to be switched on or off. */
  record Switched(String host, Power power) implements Change {}

  /** The mains have failed or returned. The jobs are those that were running when they failed. */
  record Supplied(boolean onBattery, List<Integer> jobs) implements Change {}
}
