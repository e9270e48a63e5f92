package jmpi.internal.runtime;

import java.util.Map;
import jmpi.Communicator;
import jmpi.internal.comm.Regroup;

/** Lets ranks that are threads spawn and die, as processes do. */
public final class ThreadJobs {
  private ThreadJobs() {}

  /** Runs one rank for each entry of {@code hosts}. A spawn of any command runs the program too. */
  public static void runSpawning(
      int[] hosts, Map<String, String> settings, RanksAsThreads.Program program) {
    new RanksAsThreads(new InProcessJob(hosts, settings, false), program, true)
        .runAll(hosts.length);
  }

  /**
   * Ends the communicator's own rank as if its process had died: the others are told of the loss,
   * its own calls fail, and what it throws is ignored. Any thread may call it.
   */
  public static void kill(Communicator ofVictim) {
    InProcessRank victim = (InProcessRank) Regroup.job(ofVictim);
    victim.job.kill(victim.rank(), "killed");
  }
}
