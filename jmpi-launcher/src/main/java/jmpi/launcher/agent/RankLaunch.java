package jmpi.launcher.agent;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.JobPlan;
import jmpi.launcher.binding.Binder;
import jmpi.launcher.spi.Binding;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** A process that is ready to start, for one rank or for several that are threads. */
record RankLaunch(
    List<Integer> ranks, ProcessBuilder builder, Binding binding, @Nullable ProgramCache cache) {
  /**
   * The processes of this host's part of a world.
   *
   * @param others the ranks of older worlds that still run here, and so have the first seats
   * @param jvmOptions a further option for the JVM of some ranks
   */
  static List<RankLaunch> of(
      Assignment assignment,
      List<Integer> others,
      AgentTicket ticket,
      Map<Integer, String> jvmOptions) {
    JobPlan plan = assignment.plan();
    List<Integer> all = new ArrayList<>(others);
    Map<Integer, List<Integer>> byJvm = new LinkedHashMap<>();
    for (int rank : plan.ranksOn(assignment.host())) {
      all.add(rank);
      byJvm.computeIfAbsent(plan.job().jvmOfRank().get(rank), jvm -> new ArrayList<>()).add(rank);
    }
    // Ranks that are threads are never bound, so each seat is a process's.
    List<Binding> seats =
        plan.bindingPolicy().isEmpty() || byJvm.isEmpty()
            ? Collections.nCopies(all.size(), Binding.NONE)
            : Binder.bind(plan.bindingPolicy(), assignment.hostName(), all);
    List<RankLaunch> launches = new ArrayList<>();
    for (List<Integer> ranks : byJvm.values()) {
      Binding binding = seats.get(others.size() + launches.size());
      List<String> further = new ArrayList<>();
      for (int rank : ranks) {
        if (jvmOptions.containsKey(rank)) {
          further.add(jvmOptions.get(rank));
        }
      }
      RankCommand command =
          new RankCommand(assignment, ranks, all, further, binding.memoryMebibytes());
      ProcessBuilder builder = command.build(ticket, binding);
      launches.add(new RankLaunch(ranks, builder, binding, command.cache()));
    }
    return launches;
  }

  RankProcess start() {
    try {
      return new RankProcess(binding.starter().start(builder), ranks, cache);
    } catch (IOException e) {
      String cause = Objects.requireNonNullElse(e.getCause(), e).getMessage();
      throw LaunchException.failure(
          "cannot run %s (%s); check its name and that this host has it"
              .formatted(builder.command().getFirst(), String.valueOf(cause).strip()));
    }
  }
}
