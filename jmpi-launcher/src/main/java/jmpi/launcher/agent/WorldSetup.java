package jmpi.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.JobPlan;
import jmpi.launcher.protocol.DebugRequest;
import jmpi.launcher.protocol.OpenFiles;
import org.jspecify.annotations.Nullable;

/** Makes ready the processes of one host's part of a world, and what they need on the host. */
final class WorldSetup {
  private final Upstream upstream;
  private final AgentTicket ticket;
  private @Nullable DebugPort debugPort;

  WorldSetup(Upstream upstream, AgentTicket ticket) {
    this.upstream = upstream;
    this.ticket = ticket;
  }

  /**
   * The processes to start.
   *
   * @param others the ranks of older worlds that still run here
   * @throws LaunchException if the world cannot run here
   */
  List<RankLaunch> prepare(Assignment assignment, List<Integer> others, boolean insideJmpirun)
      throws IOException {
    JobPlan plan = assignment.plan();
    provideFiles(assignment, insideJmpirun);
    List<RankLaunch> launches =
        RankLaunch.of(assignment, others, ticket, awaitDebugger(assignment));
    for (RankLaunch launch : launches) {
      if (insideJmpirun) {
        RankInput.inheritIfSoleReader(plan, launch);
      }
      launch.builder().redirectErrorStream(plan.supervision().mergesErrors());
      String binding = launch.binding().report();
      if (!binding.isEmpty()) {
        upstream.send(
            launch.ranks().getFirst(), new FromRank.Output(true, (binding + "\n").getBytes(UTF_8)));
      }
    }
    return launches;
  }

  private void provideFiles(Assignment assignment, boolean insideJmpirun) {
    JobPlan plan = assignment.plan();
    List<Integer> here = plan.ranksOn(assignment.host());
    Set<Integer> jvms = new HashSet<>();
    for (int rank : here) {
      jvms.add(plan.job().jvmOfRank().get(rank));
    }
    String transport = plan.job().settings().get("transport");
    boolean onlyTcp = "tcp".equals(transport) || "ofi".equals(transport);
    Optional<String> notice =
        OpenFiles.provide(
            jvms.size(),
            here.size(),
            insideJmpirun ? plan.job().hostNames().size() - 1 : 0,
            plan.size() - (onlyTcp ? 1 : here.size()));
    if (notice.isPresent() && !here.isEmpty()) {
      upstream.send(here.getFirst(), new FromRank.Notice(notice.get()));
    }
  }

  /** If a rank that is to start here is to be debugged, gives the option that its JVM needs. */
  private Map<Integer, String> awaitDebugger(Assignment assignment) throws IOException {
    JobPlan plan = assignment.plan();
    DebugRequest request = DebugRequest.in(plan.job().settings()).orElse(null);
    if (request == null || !plan.ranksOn(assignment.host()).contains(request.rank())) {
      return Map.of();
    }
    debugPort = new DebugPort(request, plan.programOf(request.rank()), upstream);
    return Map.of(request.rank(), debugPort.jvmOption());
  }

  void close() {
    if (debugPort != null) {
      debugPort.close();
    }
  }
}
