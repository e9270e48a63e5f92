package jmpi.launcher;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import jmpi.internal.bootstrap.SignalAction;
import jmpi.internal.control.HostSurvey;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.Program;
import jmpi.internal.text.CommandException;
import jmpi.launcher.hosts.Cluster;
import jmpi.launcher.job.Agents;
import jmpi.launcher.job.HostCheck;
import jmpi.launcher.job.Resources;
import jmpi.launcher.job.Terminal;
import jmpi.launcher.job.TimeLimit;
import jmpi.launcher.options.CommandLine;
import jmpi.launcher.options.Help;
import jmpi.launcher.options.Options;
import jmpi.launcher.program.ProgramFinder;
import jmpi.launcher.program.ProgramRequest;
import jmpi.launcher.protocol.OpenFiles;
import jmpi.launcher.protocol.RandomWords;
import jmpi.launcher.spi.AgentCommand;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.Placement;

/** The command {@code jmpirun}; docs/jmpirun.md is its manual. */
public final class Jmpirun {
  private static final int ID_BYTES = 8;

  /** How long the end of a job may take after a signal, beyond the ranks' grace period. */
  private static final long SIGNAL_MILLIS = 1500;

  private static final long PROFILED_SIGNAL_MILLIS = 20_000;

  /** One request to end may come as two signals: timeout(1) signals its child, and its group. */
  private static final long SAME_SIGNAL_MILLIS = 300;

  /** How long an unfinished line of rank 0 is held back, in case it is not a prompt. */
  private static final long PROMPT_MILLIS = 50;

  private static final long PROMPT_AMONG_LINES_MILLIS = 2000;

  private final List<Segment> segments = new ArrayList<>();
  private final CommandLine line;
  private final JobOptions options;
  private final Terminal terminal;
  private final String id = RandomWords.next(ID_BYTES);
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile boolean signalled;

  private Jmpirun(CommandLine line) {
    this.line = line;
    for (Options program : line.programs()) {
      segments.add(new Segment(program));
    }
    options = segments.getFirst().job;
    terminal =
        new Terminal(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            options.streams.output());
  }

  public static void main(String[] arguments) throws InterruptedException {
    try {
      List<String> line = List.of(arguments);
      Subcommand subcommand = line.isEmpty() ? null : Subcommand.named(line.getFirst());
      if (subcommand != null) {
        System.exit(subcommand.run(line.subList(1, line.size())));
      }
      Jmpirun command = new Jmpirun(CommandLine.parse(line, System.getenv()));
      int status = command.run();
      if (!command.signalled) { // Otherwise the JVM is exiting already, with the signal's status.
        System.exit(status);
      }
    } catch (CommandException e) {
      System.err.println("jmpirun: " + e.getMessage());
      System.exit(e.status());
    } catch (InvalidPathException e) {
      System.err.println("jmpirun: cannot use the path " + e.getInput() + ": " + e.getReason());
      System.exit(2);
    }
  }

  private int run() throws InterruptedException {
    if (options.help) {
      System.out.print(Help.text(!first().words.isEmpty()));
      System.out.println("\nBundled programs: " + String.join(", ", ProgramFinder.bundledNames()));
      return 0;
    }
    if (options.version) {
      System.out.println("jmpirun " + Jmpirun.class.getPackage().getImplementationVersion());
      return 0;
    }
    if (options.buildCache) {
      CacheBuilder.build();
      return 0;
    }
    if (!options.checkHosts && segments.stream().anyMatch(segment -> segment.words.isEmpty())) {
      throw LaunchException.usage(
          "no program to run; try: jmpirun -np 2 minife, or jmpirun --help");
    }
    Display display = new Display(segments, terminal);
    display.optionsWithoutEffect(line);
    display.pid();
    checkElasticOptions();
    options.profile.check();
    Duration hostTimeout = Duration.ofMillis(options.network().silenceMillis());
    try (Scratch scratch = new Scratch(id);
        Cluster cluster =
            Cluster.of(
                segments.stream().map(segment -> segment.hosts).toList(),
                System.getenv(),
                hostTimeout,
                terminal.waits())) {
      if (!options.dryRun) {
        OpenFiles.provide(0, 0, cluster.allocation(false).size(), 0);
      }
      JobResources resources = new JobResources(cluster, first().program.facade(), scratch);
      if (options.checkHosts) {
        Map<String, String> settings = options.settings();
        first()
            .program
            .environment(options, terminal)
            .forEach((name, value) -> settings.put(HostSurvey.VARIABLE + name, value));
        JobPlan plan =
            Planner.plan(id, options, cluster.hosts(), List.of(), List.of(), List.of(), settings);
        return new HostCheck(agents(plan, cluster.hosts(), cluster, resources)).run(System.out);
      }
      return options.dryRun
          ? dryRun(cluster, resources, display)
          : launch(cluster, resources, display);
    } finally {
      finished.countDown();
    }
  }

  private Segment first() {
    return segments.getFirst();
  }

  private void checkElasticOptions() {
    first().elastic.settings();
    if (first().elastic.hasRange() && segments.size() > 1) {
      throw LaunchException.usage(
          "--min-np, --max-np and --preferred-np are for a job of one program");
    }
    if (first().elastic.hasRange() && first().hosts.fixesOrder()) {
      throw LaunchException.usage(
          "--min-np, --max-np and --preferred-np leave the ranks' places open, so they go with no"
              + " rankfile, --rank-by, --map-by seq or :SPAN");
    }
  }

  private List<Placement> placeInRange(Resources resources) {
    return first().elastic.place(first().program.ranks(), resources.hosts());
  }

  private List<OptionalInt> rankCounts() {
    return segments.stream().map(segment -> segment.program.ranks()).toList();
  }

  private int dryRun(Cluster cluster, Resources resources, Display display) {
    options.settings();
    List<Placement> placements =
        first().elastic.hasRange()
            ? placeInRange(resources)
            : cluster.preview(rankCounts(), terminal::say);
    options.supervision(placements.size()); // Refuses a wrong --stdin.
    display.places(cluster, placements);
    return 0;
  }

  private int launch(Cluster cluster, JobResources resources, Display display)
      throws InterruptedException {
    TimeLimit limit = new TimeLimit(options.timeoutMillis());
    List<Placement> placements =
        limit.awaitHosts(
            () -> {
              List<Placement> placed =
                  first().elastic.hasRange()
                      ? placeInRange(resources)
                      : cluster.place(rankCounts(), terminal::say);
              display.places(cluster, placed);
              return placed;
            });
    options.debug.checkAgainst(placements.size());
    List<Program> programs = findPrograms(placements, resources);
    Launch.AgentsMaker agents =
        (run, ranks, ofRun) -> {
          List<Host> hosts = ranks.stream().map(Placement::host).distinct().toList();
          Map<String, String> settings = options.settings();
          settings.putAll(first().elastic.settings());
          settings.putAll(ofRun);
          List<String> binding = cluster.bindingPolicy(ranks.size());
          JobPlan plan = Planner.plan(run, options, hosts, ranks, programs, binding, settings);
          return agents(plan, hosts, cluster, resources);
        };
    Launch job =
        new Launch(id, first(), resources, limit, terminal, agents, options.profile.open(segments));
    boolean prompt = placements.size() == 1 || isInteractive();
    terminal.showPromptsAfter(prompt ? PROMPT_MILLIS : PROMPT_AMONG_LINES_MILLIS);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> endOnSignal(job)));
    return job.run(placements, first().words);
  }

  private List<Program> findPrograms(List<Placement> placements, JobResources resources) {
    BitSet runHere = new BitSet();
    for (Placement rank : placements) {
      if (rank.host().local()) {
        runHere.set(rank.program());
      }
    }
    List<Program> programs = new ArrayList<>();
    for (Segment segment : segments) {
      ProgramRequest request =
          segment.program.request(segment.words, first().program, options, terminal);
      programs.add(resources.find(request, !runHere.get(programs.size())));
    }
    return programs;
  }

  private Agents agents(JobPlan plan, List<Host> hosts, Cluster cluster, Resources resources) {
    AgentCommand command = resources.command(plan.programs());
    return new Agents(plan, hosts, cluster::starter, command, terminal);
  }

  @SuppressWarnings("SystemConsoleNull") // It is null again from Java 25 on.
  private static boolean isInteractive() {
    Console console = System.console();
    return console != null && console.isTerminal();
  }

  private void endOnSignal(Launch job) {
    if (finished.getCount() > 0) {
      signalled = true;
      job.signal();
      try {
        if (!finished.await(SAME_SIGNAL_MILLIS, TimeUnit.MILLISECONDS)) {
          SignalAction.set("INT", job::kill);
          long millis = options.profile.folder == null ? SIGNAL_MILLIS : PROFILED_SIGNAL_MILLIS;
          finished.await(options.signals.signalGraceMillis() + millis, TimeUnit.MILLISECONDS);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
