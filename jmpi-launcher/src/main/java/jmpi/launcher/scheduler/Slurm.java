package jmpi.launcher.scheduler;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.staging.CommandShell;
import jmpi.launcher.staging.RemoteShell;

/** An allocation of Slurm's. Each agent is a job step of one task. */
final class Slurm implements Allocation {
  static final String NODES = "SLURM_JOB_NODELIST";

  /** A heterogeneous job has each variable once for each component, with this and its number. */
  private static final String GROUP = "_HET_GROUP_";

  /** Requests that a step would inherit, and that one task on one node cannot meet as meant. */
  private static final List<String> GPUS_OF_RANKS =
      List.of("SLURM_GPUS", "SLURM_GPUS_PER_TASK", "SLURM_GPUS_PER_SOCKET", "SLURM_NTASKS_PER_GPU");

  /** srun reads these as options, and they describe the ranks, not the agent. */
  private static final Pattern ABOUT_RANKS =
      Pattern.compile(
          "S(LURM|RUN)_(NTASKS.*|NPROCS|NNODES|JOB_NUM_NODES|(CPUS|GPUS|TRES)_PER_TASK|(CPU|MEM|GPU"
              + "|TRES)_BIND.*|DISTRIBUTION|HOSTFILE|ARBITRARY_NODELIST|LABELIO|STD...?MODE|EXACT"
              + "|EXCLUSIVE|HINT|GPUS|GPUS_PER_SOCKET|CPUS_PER_GPU)(_(HET|PACK)_GROUP_[0-9]+)?");

  private final Map<String, String> environment;
  private final Map<String, HostEntry> hosts = new LinkedHashMap<>();

  /** How the variables of each host's component end; empty in an ordinary job. */
  private final Map<String, String> suffixOfHost = new HashMap<>();

  /** By suffix, for the components that have needed it: each host's generic resources. */
  private final Map<String, Map<String, List<String>>> gres = new ConcurrentHashMap<>();

  Slurm(Map<String, String> environment) {
    this.environment = environment;
    refuseCopies();
    for (int group = 0; environment.containsKey(NODES + GROUP + group); group++) {
      addComponent(GROUP + group);
    }
    if (hosts.isEmpty()) {
      addComponent("");
    }
  }

  static boolean isDescribedBy(Map<String, String> environment) {
    return environment.containsKey("SLURM_JOB_ID")
        && (environment.containsKey(NODES) || environment.containsKey(NODES + GROUP + 0));
  }

  private void addComponent(String suffix) {
    List<String> names = SlurmLists.names(NODES + suffix, variable(NODES + suffix));
    List<Integer> tasks = counts("SLURM_TASKS_PER_NODE" + suffix);
    // Within a step, such as a shell from srun --pty, the tasks may be those of fewer nodes.
    List<Integer> slots =
        tasks.size() == names.size() ? tasks : counts("SLURM_JOB_CPUS_PER_NODE" + suffix);
    if (slots.size() != names.size()) {
      throw LaunchException.usage(
          "%s names %d nodes, but SLURM_TASKS_PER_NODE%s counts tasks for %d"
              .formatted(NODES + suffix, names.size(), suffix, tasks.size()));
    }
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (!suffixOfHost.computeIfAbsent(name, _ -> suffix).equals(suffix)) {
        throw LaunchException.usage(
            "%s is in two components of this job, but a host has one agent, which is a step of one;"
                    .formatted(name)
                + " ask for separate nodes, as with --exclusive");
      }
      hosts.merge(
          name,
          HostEntry.of(name, slots.get(i)),
          (first, again) -> first.withSlots(first.slots().orElse(0) + again.slots().orElse(0)));
    }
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
    return List.copyOf(hosts.values());
  }

  /** A batch script has its whole node; a step may have less, and salloc's shell has nothing. */
  @Override
  public boolean runsJmpirun(String host) {
    return host.equals(variable("SLURMD_NODENAME")) && !environment.containsKey("SLURM_STEP_ID");
  }

  @Override
  public Optional<RemoteShell> shell(Duration hostTimeout) {
    return Optional.of(new CommandShell(this::srun));
  }

  private ProcessBuilder srun(Host host) {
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
            "--unbuffered"); // Otherwise output is held back until a line is complete.
    String suffix = suffixOfHost.getOrDefault(host.name(), "");
    if (!suffix.isEmpty()) {
      srun.command().add("--het-group=" + suffix.substring(GROUP.length()));
    }
    if (GPUS_OF_RANKS.stream().anyMatch(name -> environment.containsKey(name + suffix))
        || variable("SLURM_TRES_PER_TASK" + suffix).contains("gres")) {
      Map<String, List<String>> ofHosts =
          gres.computeIfAbsent(suffix, _ -> SlurmGres.ofJob(variable("SLURM_JOB_ID" + suffix)));
      srun.command().addAll(ofHosts.getOrDefault(host.name(), List.of()));
    }
    srun.command().add(RemoteShell.PROGRAM);
    srun.environment().keySet().removeIf(name -> ABOUT_RANKS.matcher(name).matches());
    // As variables, these do no harm to a Slurm before 20.11, which lacks and doesn't need them.
    srun.environment().putAll(Map.of("SLURM_OVERLAP", "1", "SLURM_WHOLE", "1"));
    return srun;
  }
}
