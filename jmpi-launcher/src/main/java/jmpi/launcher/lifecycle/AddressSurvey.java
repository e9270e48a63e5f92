package jmpi.launcher.lifecycle;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import jmpi.internal.control.HostAddresses;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.ToAgent;

/**
 * The survey before a world starts on several hosts. Each agent says where it might be reached, is
 * told the same of all the others, and reports which of them it could not reach.
 */
public final class AddressSurvey {
  private final JobPlan plan;
  private final Set<Integer> agents;
  private final Map<Integer, HostAddresses> addresses = new HashMap<>();
  private int successes;

  /** A survey among these of the plan's hosts. */
  public AddressSurvey(JobPlan plan, List<Integer> agents) {
    this.plan = plan;
    this.agents = new HashSet<>(agents);
  }

  /** Notes a host's addresses. After the last host's, gives the message for all. */
  public Optional<ToAgent> listening(int host, HostAddresses given) {
    if (addresses.putIfAbsent(host, given) != null || addresses.size() < agents.size()) {
      return Optional.empty();
    }
    List<HostAddresses> all = new ArrayList<>();
    for (int each = 0; each < plan.job().hostNames().size(); each++) {
      all.add(addresses.getOrDefault(each, HostAddresses.NONE));
    }
    return Optional.of(new ToAgent.Survey(plan.world().first(), all));
  }

  /** Notes which hosts one has not reached, and explains the first that matters. */
  Optional<String> surveyed(int host, List<Integer> unreached) {
    for (int other : unreached) {
      if (covers(other)) {
        return Optional.of(explainUnreached(host, other));
      }
    }
    successes++;
    return Optional.empty();
  }

  boolean covers(int host) {
    return agents.contains(host);
  }

  /** Whether every host has reached every other. */
  boolean isComplete() {
    return successes == agents.size();
  }

  public String explainUnreached(int from, int to) {
    HostAddresses tried = addresses.getOrDefault(to, HostAddresses.NONE);
    List<String> names = plan.job().hostNames();
    return ("host %s cannot reach host %s at port %s of %s; choose an interface with --if-include,"
            + " or ports that the firewall allows with --port-range")
        .formatted(
            names.get(from),
            names.get(to),
            tried.probePort(),
            tried.addresses().stream()
                .map(InetAddress::getHostAddress)
                .collect(Collectors.joining(", ")));
  }
}
