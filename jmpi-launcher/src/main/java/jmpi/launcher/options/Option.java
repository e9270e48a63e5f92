package jmpi.launcher.options;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table of jmpirun's own options. A row is a section, the names with the label of any value,
 * and the help. To add an option, add its row and read it from {@link Options}; a test then gives
 * the new text of docs/options.md. {@link Translation} has the other launchers' spellings.
 */
public enum Option {
  RANKS(
      Section.PROGRAM,
      "-np -n -c N",
      "The number of ranks, at most 100,000. Default: one for each slot, or core of this machine."),
  CLASS_PATH(
      Section.PROGRAM, "-cp -classpath --class-path PATH", "The class path; jmpi is added to it."),
  JAR(Section.PROGRAM, "-jar", "PROGRAM is a jar, whatever its name."),
  MODULE_PATH(Section.PROGRAM, "-p --module-path PATH", "The module path; jmpi is added to it."),
  MODULE(
      Section.PROGRAM,
      "-m --module MODULE[/CLASS]",
      "Runs a module, in place of PROGRAM. The words after it are its arguments."),
  FILES(
      Section.PROGRAM,
      "--files LIST",
      "Input files and folders, as `a,b`, to copy to the hosts that do not see them."),
  JVM_OPTION(
      Section.PROGRAM,
      "-J OPTION",
      "An option for each rank's JVM, as in `-J-Xmx4g`. `-D...` and `-X...` need no `-J`."),
  VARIABLE(
      Section.PROGRAM,
      "-x NAME[=VALUE]",
      "Sets a variable, or passes it to other hosts. `JMPI_*` variables always pass, and so do libfabric's, `FI_*`."),
  FOLDER(
      Section.PROGRAM,
      "-wdir -wd DIR",
      "The ranks' working folder. Default: jmpirun's; on a host that lacks it, the login folder."),
  PATH(
      Section.PROGRAM,
      "--path DIRS",
      "Folders in which to look for a command first, on this machine."),
  API(
      Section.PROGRAM,
      "--api NAME",
      "Which package `mpi` the program uses: `openmpi`, `mpj` or `mpijava`. Default: detected."),

  HOSTFILE(
      Section.PLACEMENT,
      "--hostfile --machinefile --machinesfile FILE",
      "The hosts, in Open MPI's, MPICH's, PBS's, Grid Engine's or MPJ Express's format."),
  HOSTS(
      Section.PLACEMENT,
      "--host -H LIST",
      "The hosts, as `a,b:2`. A name without a number is one slot."),
  RANKS_PER_HOST(Section.PLACEMENT, "-N --npernode N", "Runs N ranks on each host."),
  MAP_BY(
      Section.PLACEMENT,
      "--map-by HOW",
      "`slot` (fill each host in turn; the default), `node` (go round the hosts), a part such as `socket`, or `ppr:N:PART`. Add `:PE=N` for N cores a rank."),
  RANK_BY(
      Section.PLACEMENT,
      "--rank-by HOW",
      "The order in which ranks take the mapped places: `slot`, `node`, `fill`, `span`, or a part such as `socket`."),
  CPUS_PER_RANK(
      Section.PLACEMENT, "--cpus-per-rank --cpus-per-proc N", "Adds `:PE=N` to the mapping."),
  HWTHREAD_CPUS(
      Section.PLACEMENT,
      "--use-hwthread-cpus",
      "Counts hardware threads, and not cores, as slots and for `PE=N`."),
  NO_LOCAL(Section.PLACEMENT, "--nolocal -skip-launch-node", "Runs no rank on this machine."),
  OVERSUBSCRIBE(
      Section.PLACEMENT, "--oversubscribe", "Allows more ranks than the hosts have slots."),
  NO_OVERSUBSCRIBE(
      Section.PLACEMENT,
      "--nooversubscribe",
      "Refuses more ranks than slots even where no host is named."),
  WRAP_HOSTS(
      Section.PLACEMENT,
      "--wrap-hosts",
      "Goes round the hosts again when their slots run out, and lets `-N` exceed the slots, as MPICH does."),

  APP(
      Section.JOB,
      "--app -configfile FILE",
      "Reads the programs from a file, one a line, each with its options."),
  EXPORT(Section.JOB, "--export NAME[=VALUE]", "As `-x`, for all programs."),
  EXPORT_ALL(
      Section.JOB,
      "--export-all -genvall -envall",
      "Passes all of jmpirun's variables to other hosts, except those that describe this host or login, such as `HOME` and `CUDA_VISIBLE_DEVICES`."),
  LAUNCHER_VARIABLES(
      Section.JOB,
      "--launcher-variables",
      "Heeds the variables that stand for other launchers' options, such as `OMPI_MCA_*`. The commands `mpirun` and `mpiexec` give it."),
  TRANSPORT(
      Section.JOB,
      "--transport NAME",
      "`auto` (shared memory on a host, TCP between hosts), `shm`, `tcp`, `threads` or `ofi` (libfabric, for InfiniBand and other fast fabrics)."),
  DEVICE(
      Section.JOB,
      "-dev DEVICE",
      "MPJ Express's device: `multicore` is `--transport threads`, and any other `auto`."),
  TIMEOUT(Section.JOB, "--timeout SECONDS", "Ends the job after this time, with status 124."),
  GRACE_PERIOD(
      Section.JOB,
      "--grace-period SECONDS",
      "How long shutdown hooks get before ranks are killed. Default: 5 when a signal ends the job, and 0.5 when a failure does."),
  FORWARD_SIGNALS(
      Section.JOB,
      "--forward-signals LIST",
      "The signals that jmpirun passes on to the ranks, or `none`. Default: `USR2`."),
  REPORT_PID(
      Section.JOB,
      "--report-pid FILE",
      "Writes jmpirun's process id to a file; `-` is standard output, and `+` standard error."),

  BIND_TO(
      Section.BINDING,
      "--bind-to PART",
      "Binds ranks and their memory: `none` (the default), `socket`, `numa`, `l3cache`, `core` and so on."),
  RANKFILE(
      Section.BINDING,
      "--rankfile -rf FILE",
      "Takes each rank's host and cores from a file, with lines such as `rank 0=node1 slot=0-3`."),
  CPU_SET(
      Section.BINDING,
      "--cpu-set --cpu-list LIST",
      "Keeps the ranks of each host to these cores, such as `0,2,4-7`."),
  REPORT_BINDINGS(Section.BINDING, "--report-bindings", "Prints where each rank is bound."),
  NEAREST_GPUS(
      Section.BINDING,
      "--nearest-gpus",
      "Puts each rank's nearest GPUs in `CUDA_VISIBLE_DEVICES`."),

  TAG_OUTPUT(
      Section.STREAMS, "--tag-output", "Begins each line with its rank, as `[1,RANK]<stdout>:`."),
  PREPEND_RANK(Section.STREAMS, "-prepend-rank -l", "Begins each line with its rank, as `[RANK]`."),
  PREPEND_PATTERN(
      Section.STREAMS,
      "-prepend-pattern TEXT",
      "Begins each line with this text, in which `%r` is the rank and `%h` its host."),
  TIMESTAMP_OUTPUT(Section.STREAMS, "--timestamp-output", "Begins each line with the time."),
  MERGE_STDERR(
      Section.STREAMS,
      "--merge-stderr-to-stdout",
      "Makes the ranks' standard error their standard output."),
  OUTPUT_FOLDER(
      Section.STREAMS,
      "--output-filename DIR[:nocopy]",
      "Also writes each rank's output to `DIR/1/rank.N/stdout` and `stderr`; with `:nocopy`, only there."),
  OUT_PATTERN(
      Section.STREAMS,
      "-outfile-pattern -outfile FILE",
      "Writes standard output to this file instead, in whose name `%r` is the rank and `%h` its host."),
  ERR_PATTERN(Section.STREAMS, "-errfile-pattern -errfile FILE", "The same for standard error."),
  STDIN(
      Section.STREAMS,
      "--stdin RANK",
      "The rank that gets standard input, or `all` or `none`. Default: 0."),

  DISCOVER_HOSTS(
      Section.LOGIN,
      "--discover-hosts CMD",
      "A shell command that prints the hosts. A malleable job follows its changes."),
  LAUNCH_AGENT(
      Section.LOGIN,
      "--launch-agent CMD",
      "Reaches hosts by running `CMD HOST /bin/sh`, such as with the system's `ssh`."),
  LAUNCHER(
      Section.LOGIN,
      "--launcher -bootstrap NAME",
      "`ssh` or `rsh` even under a scheduler; `fork`, for all hosts on this machine; or `slurm`, `pbs` or `sge`, as by default under each."),
  SSH_COMMAND(
      Section.LOGIN,
      "--ssh-command -launcher-exec -bootstrap-exec CMD",
      "Runs this in place of the built-in SSH client. Unlike a launch agent, it does not replace a scheduler's way."),
  SSH_ARGUMENTS(
      Section.LOGIN,
      "--ssh-args WORDS",
      "Arguments for that command, which is then by default the system's `ssh`."),
  SSH_CONFIG(Section.LOGIN, "--ssh-config FILE", "Reads this SSH configuration, as `ssh -F` does."),
  SSH_OPTION(
      Section.LOGIN,
      "--ssh-option NAME=VALUE",
      "As `ssh -o`, such as `StrictHostKeyChecking=accept-new`."),
  WAIT_FOR_HOSTS(
      Section.LOGIN,
      "--wait-for-hosts SECONDS",
      "Keeps trying hosts that SSH cannot find or reach yet. Default: 0; 120 under Kubeflow."),
  HOST_TIMEOUT(
      Section.LOGIN,
      "--host-timeout SECONDS",
      "Ends the job when a host is silent for this time. Default: 15."),

  IF_INCLUDE(
      Section.NETWORK,
      "--if-include --iface LIST",
      "The interfaces or subnets to use, best first: `ib0,eth*,10.1.0.0/16`."),
  IF_EXCLUDE(Section.NETWORK, "--if-exclude LIST", "The interfaces or subnets not to use."),
  PORT_RANGE(
      Section.NETWORK,
      "--port-range LOW-HIGH",
      "The ports at which hosts listen for each other: one for each rank of a host."),
  PORT_COUNT(
      Section.NETWORK,
      "--port-count N",
      "Uses only the first N ports of that range, or of those from 1024."),
  ENCRYPT(Section.NETWORK, "--encrypt", "Puts TCP traffic between ranks under TLS."),

  CONTAINER(
      Section.CONTAINERS,
      "--container IMAGE",
      "Runs each host's ranks in one container of this image."),
  CONTAINER_ENGINE(
      Section.CONTAINERS,
      "--container-engine CMD",
      "`podman`, `docker` or `apptainer`, or the path of one. Default: Apptainer for a file or an address, and otherwise what each host has."),
  CONTAINER_GPUS(
      Section.CONTAINERS,
      "--container-gpus",
      "Gives each container the NVIDIA GPUs that the job has on its host, under any engine."),
  CONTAINER_OPTION(
      Section.CONTAINERS,
      "--container-option WORD",
      "One more word for the engine's options, such as `--container-option=--cpus=4`."),

  MIN_RANKS(
      Section.RESIZING,
      "--min-np N",
      "Starts with as few as N ranks if no more are free, and never shrinks below."),
  MAX_RANKS(Section.RESIZING, "--max-np N", "Never grows beyond N ranks."),
  PREFERRED_RANKS(
      Section.RESIZING, "--preferred-np N", "Takes no more than N ranks unless asked to."),
  RESIZE_FACTOR(
      Section.RESIZING,
      "--resize-factor N",
      "Resizes only by multiplying or dividing by N, once or several times."),
  RESIZE_INTERVAL(
      Section.RESIZING, "--resize-interval SECONDS", "The least time between two resizes."),
  RESIZE_ITERATIONS(
      Section.RESIZING,
      "--resize-iterations N",
      "The least number of safe points between two resizes."),
  HOSTS_INTERVAL(
      Section.RESIZING,
      "--hosts-interval SECONDS",
      "How often a malleable job looks for changed hosts. Default: 1."),
  CHECKPOINT_FOLDER(
      Section.RESIZING,
      "--checkpoint-dir DIR",
      "Where a malleable program saves its state, and resumes from."),
  CHECKPOINT_INTERVAL(
      Section.RESIZING,
      "--checkpoint-interval SECONDS",
      "The time between checkpoints. Default: 60, or 10 with `--restart`."),
  RESUME(
      Section.RESIZING,
      "--resume",
      "Resumes from the checkpoint even if its run has finished or had other arguments."),
  RESTART(
      Section.RESIZING,
      "--restart N",
      "After a lost rank or host, resumes from the last checkpoint, up to N times."),
  SURVIVE(
      Section.RESIZING,
      "--survive",
      "Tells the other ranks of a lost rank or host, and lets them go on."),

  CHECK(
      Section.DIAGNOSIS,
      "--check",
      "Finds calls that do not match, and other errors in the use of MPI."),
  DEADLOCK_INTERVAL(
      Section.DIAGNOSIS,
      "--deadlock-interval SECONDS",
      "How long all ranks must stand still to be a deadlock; 0 for never. Default: 2."),
  PROFILE(
      Section.DIAGNOSIS,
      "--profile DIR",
      "Prints where the job's time went, and writes a page of it to this folder."),
  TIMELINE(Section.DIAGNOSIS, "--timeline", "With `--profile`: also writes a trace for Perfetto."),
  DEBUG(
      Section.DIAGNOSIS,
      "--debug RANK",
      "Makes this rank wait for a debugger, on its host's loopback address."),
  DEBUG_PORT(
      Section.DIAGNOSIS,
      "--debug-port PORT",
      "Where it waits. Default: 5005, or a free port if that is taken."),
  DISPLAY_MAP(
      Section.DIAGNOSIS, "--display-map", "Prints each host's ranks before the job starts."),
  DISPLAY_ALLOCATION(
      Section.DIAGNOSIS,
      "--display-allocation",
      "Prints the hosts and their slots before the job starts."),
  VERBOSE(
      Section.DIAGNOSIS,
      "--verbose -v",
      "Prints both on standard error, and the options that have no effect."),

  DRY_RUN(
      Section.QUESTIONS,
      "--dry-run",
      "Prints `RANK HOST PROGRAM...` for each rank, and starts nothing."),
  CHECK_HOSTS(
      Section.QUESTIONS,
      "--check-hosts",
      "Prints for each host whether it is reachable, its Java, cores, NUMA nodes, free shared memory, fast fabric and libfabric providers, and whether it reaches the others."),
  BUILD_CACHE(
      Section.QUESTIONS, "--build-cache", "Builds the start-up cache of this copy of jmpi."),
  VERSION(Section.QUESTIONS, "--version -V", "Prints the version."),
  HELP(
      Section.QUESTIONS,
      "--help -h",
      "Prints the options. `--help all` adds those of other launchers.");

  private static final Map<String, Option> BY_NAME = new HashMap<>();

  static {
    for (Option option : values()) {
      for (String name : option.names) {
        BY_NAME.put(withoutDashes(name), option);
      }
    }
  }

  final Section section;

  @SuppressWarnings("ImmutableEnumChecker") // It is unmodifiable.
  final List<String> names;

  /** What the help calls its value; empty if it takes none. */
  final String label;

  final String help;

  Option(Section section, String syntax, String help) {
    List<String> words = List.of(syntax.split(" ", -1));
    this.section = section;
    this.help = help;
    label = words.getLast().startsWith("-") ? "" : words.getLast();
    names = label.isEmpty() ? words : words.subList(0, words.size() - 1);
  }

  static @Nullable Option named(String name) {
    return BY_NAME.get(withoutDashes(name));
  }

  /** Other launchers take most options with one dash or two, and so does this. */
  static String withoutDashes(String name) {
    return name.substring(name.startsWith("--") ? 2 : 1);
  }

  boolean takesValue() {
    return !label.isEmpty();
  }

  /** Its usual name, for messages. */
  @Override
  public String toString() {
    return names.getFirst();
  }
}
