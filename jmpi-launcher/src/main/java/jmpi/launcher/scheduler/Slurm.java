package jmpi.launcher.scheduler;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.staging.CommandShell;
import jmpi.launcher.staging.RemoteShell;

/** An allocation of Slurm's. Each agent is a job step of one task. */
final class Slurm implements Allocation {
  static final String NODES = "SLURM_JOB_NODELIST";

  /** srun reads these as options, and they describe the ranks, not the agent. */
  private static final Pattern ABOUT_RANKS =
      Pattern.compile(
          "S(LURM|RUN)_(NTASKS.*|NPROCS|NNODES|JOB_NUM_NODES|(CPUS|GPUS|TRES)_PER_TASK|(CPU|MEM|GPU"
              + "|TRES)_BIND.*|DISTRIBUTION|HOSTFILE|ARBITRARY_NODELIST|LABELIO|STD...?MODE|EXACT"
              + "|EXCLUSIVE|HINT)");

  private final Map<String, String> environment;
  private final List<HostEntry> hosts;

  Slurm(Map<String, String> environment) {
    this.environment = environment;
    refuseCopies();
    List<String> names = SlurmLists.names(NODES, variable(NODES));
    List<Integer> tasks = counts("SLURM_TASKS_PER_NODE");
    // Within a step, such as a shell from srun --pty, the tasks may be those of fewer nodes.
    List<Integer> slots = tasks.size() == names.size() ? tasks : counts("SLURM_JOB_CPUS_PER_NODE");
    if (slots.size() != names.size()) {
      throw LaunchException.usage(
          "%s names %d nodes, but SLURM_TASKS_PER_NODE counts tasks for %d"
              .formatted(NODES, names.size(), tasks.size()));
    }
    hosts =
        IntStream.range(0, names.size())
            .mapToObj(i -> HostEntry.of(names.get(i), slots.get(i)))
            .toList();
  }

  /** Task 0 goes on, since it may be the only one to call jmpirun, as under srun --pty. */
  private void refuseCopies() {
    String tasks = variable("SLURM_STEP_NUM_TASKS");
    if (tasks.matches("[2-9]|[1-9][0-9]+") && variable("SLURM_PROCID").matches("[1-9][0-9]*")) {
      throw LaunchException.usage(
          ("srun started %s copies of jmpirun, and each would run a whole job; run: salloc -n %s"
                  + " jmpirun PROGRAM (in an allocation: jmpirun PROGRAM)")
              .formatted(tasks, tasks));
    }
  }

  private String variable(String name) {
    return environment.getOrDefault(name, "");
  }

  private List<Integer> counts(String name) {
    return SlurmLists.counts(name, variable(name));
  }

  @Override
  public String scheduler() {
    return "Slurm";
  }

  @Override
  public List<HostEntry> hosts() {
    return hosts;
  }

  /** A batch script has its whole node; a step may have less, and salloc's shell has nothing. */
  @Override
  public boolean runsJmpirun(String host) {
    return host.equals(variable("SLURMD_NODENAME")) && !environment.containsKey("SLURM_STEP_ID");
  }

  @Override
  public Optional<RemoteShell> shell(Duration hostTimeout) {
    return Optional.of(new CommandShell(Slurm::srun));
  }

  private static ProcessBuilder srun(Host host) {
    ProcessBuilder srun =
        new ProcessBuilder(
            "srun",
            "--nodes=1",
            "--ntasks=1",
            "--nodelist=" + host.name(),
            "--job-name=jmpi",
            "--export=ALL",
            "--mpi=none",
            "--cpu-bind=none",
            "--unbuffered", // Otherwise output is held back until a line is complete.
            RemoteShell.PROGRAM);
    srun.environment().keySet().removeIf(name -> ABOUT_RANKS.matcher(name).matches());
    // As variables, these do no harm to a Slurm before 20.11, which lacks and doesn't need them.
    srun.environment().putAll(Map.of("SLURM_OVERLAP", "1", "SLURM_WHOLE", "1"));
    return srun;
  }
}
