package jmpi.launcher.scheduler;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.staging.CommandShell;
import jmpi.launcher.staging.RemoteShell;

/** An allocation of Slurm's. The agents on the other nodes run in one job step. */
final class Slurm implements Allocation {
  static final String NODES = "SLURM_JOB_NODELIST";

  /** A heterogeneous job has each variable once for each component, with this and its number. */
  private static final String GROUP = "_HET_GROUP_";

  /** Requests that a step would inherit, and that one task a node cannot meet as meant. */
  private static final List<String> GPUS_OF_RANKS =
      List.of("SLURM_GPUS", "SLURM_GPUS_PER_TASK", "SLURM_GPUS_PER_SOCKET", "SLURM_NTASKS_PER_GPU");

  /** srun reads these as options, and they describe the ranks, not the agent. */
  private static final Pattern ABOUT_RANKS =
      Pattern.compile(
          "S(LURM|RUN)_(NTASKS.*|NPROCS|NNODES|JOB_NUM_NODES|(CPUS|GPUS|TRES)_PER_TASK|(CPU|MEM|GPU"
              + "|TRES)_BIND.*|DISTRIBUTION|HOSTFILE|ARBITRARY_NODELIST|LABELIO|STD...?MODE|EXACT"
              + "|EXCLUSIVE|HINT|GPUS|GPUS_PER_SOCKET|CPUS_PER_GPU)(_(HET|PACK)_GROUP_[0-9]+)?");

  /** The last three leave it to jmpirun what follows from the loss of a node or a task. */
  private static final List<String> OPTIONS =
      List.of(
          "--job-name=jmpi",
          "--export=ALL",
          "--mpi=none",
          "--cpu-bind=none",
          "--no-kill",
          "--kill-on-bad-exit=0",
          "--wait=0");

  private final Map<String, String> environment;
  private final Map<String, HostEntry> hosts = new LinkedHashMap<>();

  /** How the variables of each host's component end; empty in an ordinary job. */
  private final Map<String, String> suffixOfHost = new LinkedHashMap<>();

  /** By suffix, for the components that have needed it: each host's generic resources. */
  private final Map<String, SlurmGres> gres = new ConcurrentHashMap<>();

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
            "%s is in two components of this job, but a host has one agent, which belongs to one;"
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

  @Override
  public List<List<String>> components() {
    Map<String, List<String>> components = new LinkedHashMap<>();
    suffixOfHost.forEach(
        (node, suffix) -> components.computeIfAbsent(suffix, _ -> new ArrayList<>()).add(node));
    components.remove("");
    return List.copyOf(components.values());
  }

  /** A batch script has its whole node; a step may have less, and salloc's shell has nothing. */
  @Override
  public boolean runsJmpirun(String host) {
    return host.equals(variable("SLURMD_NODENAME")) && !environment.containsKey("SLURM_STEP_ID");
  }

  /** A node that the common step cannot serve gets its own, whose streams srun carries. */
  @Override
  public Optional<RemoteShell> shell(Duration hostTimeout, List<String> expected) {
    // Output is otherwise held back until a line is complete.
    List<String> plain = List.of("--unbuffered", RemoteShell.PROGRAM);
    RemoteShell shell = new CommandShell(host -> srun(parts(List.of(host.name())), plain));
    for (List<Part> step : steps(parts(expected))) {
      List<String> nodes = step.stream().flatMap(part -> part.nodes().stream()).toList();
      shell = new SlurmStep(nodes, task -> srun(step, task), shell, hostTimeout);
    }
    return Optional.of(shell);
  }

  /** Nodes of one component that have the same GPUs, and so can share a set of srun's options. */
  private record Part(String suffix, List<String> gres, List<String> nodes) {}

  private List<Part> parts(List<String> nodes) {
    Map<String, Part> parts = new LinkedHashMap<>();
    for (String node : nodes) {
      String suffix = suffixOfHost.getOrDefault(node, "");
      List<String> options = gresOptions(suffix, node);
      parts
          .computeIfAbsent(suffix + options, _ -> new Part(suffix, options, new ArrayList<>()))
          .nodes()
          .add(node);
    }
    return List.copyOf(parts.values());
  }

  private List<String> gresOptions(String suffix, String node) {
    if (GPUS_OF_RANKS.stream().noneMatch(name -> environment.containsKey(name + suffix))
        && !variable("SLURM_TRES_PER_TASK" + suffix).contains("gres")) {
      return List.of();
    }
    return gres.computeIfAbsent(suffix, _ -> SlurmGres.ofJob(variable("SLURM_JOB_ID" + suffix)))
        .options(node);
  }

  /** One step takes all parts, except that it can name a component of the job only once. */
  private static List<List<Part>> steps(List<Part> parts) {
    List<List<Part>> steps = new ArrayList<>();
    Map<String, Integer> partsOfComponent = new HashMap<>();
    for (Part part : parts) {
      int step =
          part.suffix().isEmpty() ? 0 : partsOfComponent.merge(part.suffix(), 1, Integer::sum) - 1;
      if (step == steps.size()) {
        steps.add(new ArrayList<>());
      }
      steps.get(step).add(part);
    }
    return steps;
  }

  /** A step that runs a command once on each node, with all that the job has there. */
  private static ProcessBuilder srun(List<Part> parts, List<String> command) {
    List<String> words = new ArrayList<>();
    for (Part part : parts) {
      words.add(words.isEmpty() ? "srun" : ":");
      words.addAll(OPTIONS);
      words.addAll(List.of("--nodes=" + part.nodes().size(), "--ntasks=" + part.nodes().size()));
      words.add("--nodelist=" + String.join(",", part.nodes()));
      if (!part.suffix().isEmpty()) {
        words.add("--het-group=" + part.suffix().substring(GROUP.length()));
      }
      words.addAll(part.nodes().size() == 1 ? SlurmGres.forOneNode(part.gres()) : part.gres());
      words.addAll(command);
    }
    ProcessBuilder srun = new ProcessBuilder(words);
    srun.environment().keySet().removeIf(name -> ABOUT_RANKS.matcher(name).matches());
    // As variables, these do no harm to a Slurm before 20.11, which lacks and doesn't need them.
    srun.environment().putAll(Map.of("SLURM_OVERLAP", "1", "SLURM_WHOLE", "1"));
    return srun;
  }
}
