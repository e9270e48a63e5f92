package jmpi.launcher.job;

import java.util.List;
import java.util.Map;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.spi.Host;

/** A request that a job be resized. It is told how that goes, on the job's thread. */
interface ResizeRequest {
  /**
   * What would fulfil it. Called on a thread of its own.
   *
   * @param seats the host of each rank
   * @param busy how many ranks each host runs, spawned ones too
   * @throws LaunchException if nothing would
   */
  Reseating plan(List<Host> seats, SizeRules sizes, HostPool hosts, Map<Host, Integer> busy);

  /** Whether a rank waits for the offer, so that a later request has to queue behind it. */
  default boolean holdsUpTheJob() {
    return false;
  }

  default void offered(ResizeOffer offer) {}

  /** The job has resized, or if the lists are equal had no need to. */
  void fulfilled(List<Integer> previous, List<Integer> members);

  /** The job keeps its ranks. */
  void refused(String reason);
}
