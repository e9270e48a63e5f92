package jmpi.launcher.scheduler;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.staging.RemoteShell;

/** The hosts that a batch scheduler has granted to the job that jmpirun runs in. */
public interface Allocation {
  /** The allocation that these variables describe, if any. */
  static Optional<Allocation> detect(Map<String, String> environment) {
    // Slurm comes first, since sites that moved to it often imitate PBS's variables.
    if (Slurm.isDescribedBy(environment)) {
      return Optional.of(new Slurm(environment));
    }
    if (environment.containsKey("PBS_JOBID") && environment.containsKey(Pbs.NODES)) {
      return Optional.of(new Pbs(environment));
    }
    if (environment.containsKey("JOB_ID") && environment.containsKey(GridEngine.NODES)) {
      return Optional.of(new GridEngine(environment));
    }
    return Optional.empty();
  }

  /** The scheduler's name. */
  String scheduler();

  /** The hosts, all with their slots stated. */
  List<HostEntry> hosts();

  /** Whether jmpirun runs on that host as part of the job, with all that was granted there. */
  boolean runsJmpirun(String host);

  /** The hosts of each component of a heterogeneous job, in order; none for any other job. */
  default List<List<String>> components() {
    return List.of();
  }

  /**
   * The scheduler's own way of starting a shell on a host, if it has one.
   *
   * @param expected the hosts that are likely to need a shell
   */
  Optional<RemoteShell> shell(Duration hostTimeout, List<String> expected);

  /** The first host with such a name. */
  default Optional<HostEntry> find(Predicate<String> name) {
    return hosts().stream().filter(host -> name.test(host.name())).findFirst();
  }
}
