package jmpi.launcher.job;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.HostAddresses;

/**
 * One survey, for the start of a world: collects where each host might be reached, tells all agents
 * once all are known, and lets the ranks go once each has reached the others.
 */
final class AddressBook {
  private final Agents agents;
  private final List<HostAddresses> endpoints;
  private final List<Integer> hosts;
  private final BitSet known = new BitSet();
  private int surveyed;

  AddressBook(Agents agents) {
    this.agents = agents;
    hosts = agents.active();
    endpoints = new ArrayList<>(Collections.nCopies(agents.count(), HostAddresses.NONE));
  }

  void add(int host, HostAddresses endpoint) {
    if (!known.get(host)) {
      known.set(host);
      endpoints.set(host, endpoint);
      if (known.cardinality() == hosts.size()) {
        byte[] all = HostAddresses.writeAll(endpoints).toBytes();
        agents.broadcast(new Frame(FrameKind.PEERS, agents.plan().world().first(), all));
        for (int each : hosts) {
          agents.terminal().waits().begin(agents.host(each).name(), "to reach the other hosts");
        }
      }
    }
  }

  /** Notes which hosts one has not reached, and explains the first that matters. */
  Optional<String> surveyed(int host, List<Integer> unreached) {
    agents.terminal().waits().end(agents.host(host).name());
    for (int other : unreached) {
      if (hosts.contains(other)) {
        return Optional.of(explainUnreached(host, other));
      }
    }
    if (++surveyed == hosts.size()) {
      agents.broadcast(Frame.of(FrameKind.GO));
    }
    return Optional.empty();
  }

  boolean covers(int host) {
    return hosts.contains(host);
  }

  boolean isComplete() {
    return surveyed == hosts.size();
  }

  String explainUnreached(int from, int to) {
    HostAddresses endpoint = endpoints.get(to);
    return ("host %s cannot reach host %s at port %s of %s; choose an interface with --if-include,"
            + " or ports that the firewall allows with --port-range")
        .formatted(
            agents.host(from).name(),
            agents.host(to).name(),
            endpoint.probePort(),
            endpoint.addresses().stream()
                .map(InetAddress::getHostAddress)
                .collect(Collectors.joining(", ")));
  }
}
