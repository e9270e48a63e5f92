package jmpi.launcher.agent;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.MpjMain;
import jmpi.internal.bootstrap.ThreadRanks;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.Program;
import jmpi.launcher.program.HostProgram;
import jmpi.launcher.program.TypedCommand;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.protocol.StartupCache;
import jmpi.launcher.protocol.StartupCache.Reach;
import jmpi.launcher.spi.Binding;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** The command line, environment and folder of the process that runs some of a host's ranks. */
final class RankCommand {
  /** Lets the library reach memory with the least code to interpret and to compile. */
  private static final List<String> MEMORY_ACCESS =
      List.of(
          "--enable-native-access=ALL-UNNAMED",
          "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");

  private final Assignment assignment;
  private final JobPlan plan;
  private final List<Integer> ranks;
  private final List<Integer> ranksOnHost;
  private final Program program;
  private final List<String> jvmOptions;
  private final JvmShare share;
  private @Nullable ProgramCache cache;

  RankCommand(
      Assignment assignment,
      List<Integer> ranks,
      List<Integer> ranksOnHost,
      List<String> furtherJvmOptions,
      long boundMebibytes) {
    this.assignment = assignment;
    this.ranks = ranks;
    this.ranksOnHost = ranksOnHost;
    plan = assignment.plan();
    Program typed = plan.programOf(ranks.getFirst());
    program = HostProgram.of(typed, assignment.copies(), plan.job().id());
    jvmOptions = new ArrayList<>(program.jvmOptions());
    jvmOptions.addAll(TypedCommand.options(typed, program));
    jvmOptions.addAll(furtherJvmOptions);
    int cores = Runtime.getRuntime().availableProcessors();
    share = new JvmShare(ranks.size(), ranksOnHost.size(), cores, boundMebibytes);
  }

  ProcessBuilder build(AgentTicket ticket, Binding binding) {
    ProcessBuilder builder = new ProcessBuilder();
    Map<String, String> environment = builder.environment();
    if (Installation.WINDOWS) {
      Windows.respell(environment, List.copyOf(program.environment().keySet()));
    }
    environment.putAll(program.environment());
    JvmShare.limitMalloc(environment);
    environment.putAll(binding.environment());
    environment.put(AgentTicket.VARIABLE, ticket.toVariable());
    environment.put(AgentTicket.PID_VARIABLE, Long.toString(ProcessHandle.current().pid()));
    describeRank(environment);
    File folder = folder();
    if (program.java()) {
      builder.command().addAll(javaCommand(environment, binding));
    } else {
      offerJava(environment, binding);
      builder.command().addAll(OtherCommand.words(program, folder, libraries()));
    }
    List<String> words = builder.command();
    if (Installation.WINDOWS && !words.getFirst().matches("(?i).*\\.(cmd|bat)")) {
      words.subList(1, words.size()).replaceAll(Windows::quote);
    }
    environment.put("PWD", folder.getPath());
    return builder.directory(folder);
  }

  private File folder() {
    File folder = new File(program.folder());
    if (folder.isDirectory()) {
      return folder;
    }
    if (program.folderRequired()) {
      throw LaunchException.usage("there is no folder " + folder + "; make it, or change -wdir");
    }
    return new File("").getAbsoluteFile();
  }

  /** Sets the variables by which wrapper scripts written for other launchers find their rank. */
  private void describeRank(Map<String, String> environment) {
    environment.put(AgentTicket.PEER_VARIABLE, ranks.getFirst().toString());
    String rank = worldRank();
    String size = Integer.toString(plan.world().size());
    String localRank = Integer.toString(ranksOnHost.indexOf(ranks.getFirst()));
    for (String prefix : List.of("JMPI_", "OMPI_COMM_WORLD_")) {
      environment.put(prefix + "RANK", rank);
      environment.put(prefix + "SIZE", size);
      environment.put(prefix + "LOCAL_RANK", localRank);
      environment.put(prefix + "LOCAL_SIZE", Integer.toString(ranksOnHost.size()));
    }
    environment.put("OMPI_COMM_WORLD_NODE_RANK", localRank);
    environment.put("PMI_RANK", rank);
    environment.put("PMI_SIZE", size);
  }

  private String worldRank() {
    return Integer.toString(ranks.getFirst() - plan.world().first());
  }

  private String libraries() {
    return join(Installation.resolve(program.libraries()));
  }

  /** Prepares for a script that runs java itself. */
  private void offerJava(Map<String, String> environment, Binding binding) {
    if (Installation.WINDOWS) {
      Windows.respell(environment, List.of("PATH", "CLASSPATH", "JAVA_HOME", "JDK_JAVA_OPTIONS"));
    }
    String libraries = libraries();
    environment.put("JMPI_CLASSPATH", libraries);
    String users =
        program.classPath().isEmpty()
            ? environment.getOrDefault("CLASSPATH", ".")
            : join(usersClassPath());
    environment.put("CLASSPATH", libraries + File.pathSeparator + users);
    environment.put("JMPI_JAVA", Installation.java().toString());
    String javaHome = environment.getOrDefault("JAVA_HOME", "");
    if (javaHome.isEmpty() || !Installation.canRunJmpi(Path.of(javaHome))) {
      environment.put("JAVA_HOME", System.getProperty("java.home"));
    }
    String bin = Objects.requireNonNull(Installation.java().getParent()).toString();
    environment.merge("PATH", bin, (path, first) -> first + File.pathSeparator + path);
    String options =
        Stream.of(MEMORY_ACCESS, share.limits(), binding.jvmOptions(), jvmOptions)
            .flatMap(List::stream)
            .map(option -> option.contains("\"") ? "'" + option + "'" : "\"" + option + "\"")
            .collect(Collectors.joining(" "));
    environment.merge("JDK_JAVA_OPTIONS", options, (given, ours) -> ours + " " + given);
  }

  private List<String> javaCommand(Map<String, String> environment, Binding binding) {
    boolean ownJava = program.executable().equals(Program.OWN_JAVA);
    List<String> words = new ArrayList<>();
    words.add(ownJava ? Installation.java().toString() : program.executable());
    words.addAll(MEMORY_ACCESS);
    List<String> usersOptions = new ArrayList<>(jvmOptions);
    for (String name : Installation.OPTION_VARIABLES) {
      usersOptions.addAll(List.of(environment.getOrDefault(name, "").split(" ", -1)));
    }
    String given = String.join(" ", usersOptions);
    boolean threads = plan.runsAsThreads(ranks.getFirst());
    boolean sharesClasses = threads && program.sharesClasses();
    words.addAll(share.options(given, sharesClasses && Installation.LINUX));
    if (ownJava) {
      words.addAll(CompilerHints.options(share, given));
    }
    words.addAll(binding.jvmOptions());
    words.addAll(jvmOptions);

    List<String> classPath = new ArrayList<>(Installation.resolve(program.libraries()));
    classPath.addAll(usersClassPath());
    if (ownJava && sharesClasses && StartupCache.canRecord(usersOptions)) {
      cache = ProgramCache.of(words, classPath, use(), environment).orElse(null);
    }
    List<String> ofOwnCache = cache == null ? List.of() : cache.claim();
    words.addAll(ofOwnCache);
    if (ownJava && ofOwnCache.isEmpty()) {
      boolean usesTcp =
          plan.job().hostNames().size() > 1 || "tcp".equals(plan.job().settings().get("transport"));
      Reach reach = usesTcp ? Reach.NETWORK : Reach.ONE_HOST;
      words.addAll(new StartupCache().rankOptions(usersOptions, share.ofMemory(), reach));
    }
    if (threads) {
      int shared = sharesClasses ? classPath.size() : Installation.CORE.size();
      words.addAll(List.of("-cp", join(classPath.subList(0, shared)), ThreadRanks.class.getName()));
      words.add(ranks.stream().map(String::valueOf).collect(Collectors.joining(",")));
      words.add(join(classPath.subList(shared, classPath.size())));
    } else {
      words.addAll(List.of("-cp", join(classPath.stream().distinct().toList())));
      if (program.mpjArguments() && program.main().size() == 1) {
        List<String> shown = classPath.subList(Installation.CORE.size(), classPath.size());
        words.addAll(List.of(MpjMain.class.getName(), join(shown)));
      }
    }
    words.addAll(program.main());
    if (program.mpjArguments()) {
      String rank = threads ? ThreadRanks.RANK_ARGUMENT : worldRank();
      // MPJ Express's multicore device gives the number of ranks as the configuration's name.
      words.addAll(List.of(rank, Integer.toString(plan.world().size()), "jmpi"));
    }
    words.addAll(program.arguments());
    return words;
  }

  /** What, besides its arguments, decides which of the program's and jmpi's code a JVM runs. */
  private String use() {
    List<Object> facts = new ArrayList<>(new TreeSet<>(plan.job().settings().keySet()));
    facts.addAll(program.main());
    facts.addAll(List.of(plan.size() > 1, plan.job().hostNames().size() > 1));
    return facts.toString();
  }

  /** After {@link #build}: the program's own cache, if it can have one. */
  @Nullable ProgramCache cache() {
    return cache;
  }

  private List<String> usersClassPath() {
    List<String> entries = new ArrayList<>();
    for (String entry : program.classPath()) {
      entries.add(assignment.copies().getOrDefault(entry, entry));
    }
    if (program.java() && !entries.isEmpty() && entries.stream().noneMatch(RankCommand::exists)) {
      throw LaunchException.failure(
          "the class path %s is missing; put it on a shared file system, or copy it there"
              .formatted(join(entries)));
    }
    return entries;
  }

  private static boolean exists(String entry) {
    return Files.exists(Path.of(entry));
  }

  private static String join(List<String> entries) {
    return String.join(File.pathSeparator, entries);
  }
}
