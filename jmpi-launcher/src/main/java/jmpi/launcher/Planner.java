package jmpi.launcher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.control.JobDescription;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.JvmSharing;
import jmpi.internal.control.Program;
import jmpi.internal.control.Supervision;
import jmpi.internal.control.World;
import jmpi.launcher.program.ModulePath;
import jmpi.launcher.protocol.DebugRequest;
import jmpi.launcher.protocol.RandomWords;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.Placement;

/** Puts options, programs and placement together into the plan that agents follow. */
final class Planner {
  private static final int SECRET_BYTES = 32;

  private Planner() {}

  static JobPlan plan(
      String id,
      JobOptions options,
      List<Host> hosts,
      List<Placement> placements,
      List<Program> programs,
      List<String> bindingPolicy,
      Map<String, String> settings) {
    Supervision supervision = options.supervision(Math.max(placements.size(), 1));
    JvmSharing sharing = sharing(options, bindingPolicy, settings, supervision);
    if (sharing == JvmSharing.ALL) {
      checkThreads(programs, bindingPolicy);
    }
    if (options.transport().equals(Optional.of("shm")) && hosts.size() > 1) {
      throw LaunchException.usage(
          "--transport shm cannot join " + hosts.size() + " hosts; leave it out, or use tcp");
    }
    Map<Host, Integer> indexOfHost = new LinkedHashMap<>();
    hosts.forEach(host -> indexOfHost.put(host, indexOfHost.size()));
    List<Integer> hostOfRank = new ArrayList<>();
    List<Integer> jvmOfRank = new ArrayList<>();
    Map<List<Integer>, Integer> jvms = new HashMap<>();
    for (Placement placement : placements) {
      int host = indexOfHost.getOrDefault(placement.host(), 0);
      hostOfRank.add(host);
      boolean threads = sharing.includes(programs.get(placement.program()));
      List<Integer> sharers =
          threads ? List.of(host, placement.program()) : List.of(placement.rank());
      jvmOfRank.add(jvms.computeIfAbsent(sharers, key -> placement.rank()));
    }
    Map<String, String> withDefaults = new HashMap<>(settings);
    if (options.transport().equals(Optional.of("ofi")) && new HashSet<>(hostOfRank).size() == 1) {
      // Shared memory would leave such a job nothing to use the transport for.
      withDefaults.put(JobDescription.DEFAULT + "ofi.local", "true");
    }
    JobDescription job =
        new JobDescription(
            id,
            RandomWords.next(SECRET_BYTES),
            hostOfRank,
            jvmOfRank,
            hosts.stream().map(Host::name).toList(),
            List.of(),
            withDefaults);
    List<Integer> programOfRank = placements.stream().map(Placement::program).toList();
    World world = World.initial(placements.size());
    boolean survey = hosts.size() > 1 || placements.isEmpty();
    return new JobPlan(
        job,
        programs,
        programOfRank,
        sharing,
        bindingPolicy,
        options.network(),
        supervision,
        world,
        survey);
  }

  /** Unless the user asks for threads, a feature that acts on one rank's process gets processes. */
  private static JvmSharing sharing(
      JobOptions options,
      List<String> bindingPolicy,
      Map<String, String> settings,
      Supervision supervision) {
    // A JVM has one standard input, which goes to rank 0.
    boolean othersRead = supervision.reader() != 0 && supervision.reader() != Supervision.NO_RANK;
    String transport = options.transport().orElse("auto");
    if (transport.equals("threads")) {
      if (othersRead) {
        throw LaunchException.usage(
            "of ranks that are threads only rank 0 can get --stdin; use --transport shm");
      }
      return JvmSharing.ALL;
    }
    boolean needsProcesses =
        !transport.equals("auto")
            || !bindingPolicy.isEmpty()
            || othersRead
            || settings.containsKey("survive")
            || DebugRequest.in(settings).isPresent();
    return needsProcesses ? JvmSharing.NONE : JvmSharing.DECLARED;
  }

  private static void checkThreads(List<Program> programs, List<String> bindingPolicy) {
    for (Program program : programs) {
      if (program.jvmOptions().containsAll(ModulePath.FOR_JMPI)) {
        throw LaunchException.usage(
            "--transport threads cannot give each rank modules of its own; use --transport shm");
      }
      if (!program.java() || program.main().size() != 1) {
        throw LaunchException.usage(
            "--transport threads runs a main class, a jar or a .java file, not the command "
                + program.executable());
      }
    }
    if (!bindingPolicy.isEmpty()) {
      throw LaunchException.usage("ranks that are threads cannot be bound; use --transport shm");
    }
  }
}
