package jmpi.launcher.job;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.launcher.protocol.Endpoint;

/** Collects where each host might be reached, and tells all agents once all are known. */
final class AddressBook {
  private final Agents agents;
  private final List<Endpoint> endpoints;
  private final BitSet known = new BitSet();

  AddressBook(Agents agents) {
    this.agents = agents;
    endpoints = new ArrayList<>(Collections.nCopies(agents.count(), Endpoint.NONE));
  }

  void add(int host, Endpoint endpoint) {
    if (!known.get(host)) {
      known.set(host);
      endpoints.set(host, endpoint);
      if (known.cardinality() == endpoints.size()) {
        agents.broadcast(Frame.of(FrameKind.PEERS, Endpoint.writeAll(endpoints)));
      }
    }
  }

  String explainUnreached(int from, int to) {
    Endpoint endpoint = endpoints.get(to);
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
