package jmpi.internal.runtime;

import java.util.List;
import jmpi.Intercommunicator;
import jmpi.Launch;
import jmpi.MpiException.Kind;
import jmpi.Port;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Switchboard.Order;
import jmpi.internal.transport.tcp.OpenPort;
import org.jspecify.annotations.Nullable;

/** The calls by which a communicator meets new ranks. Only the root's arguments are read. */
final class Joining {
  private Joining() {}

  static Intercommunicator spawn(Comm parents, List<Launch> launches, int root) {
    Neighbourhood around = parents.neighbourhood();
    return Intercomm.meet(
        "spawn",
        parents,
        root,
        () -> around.parleyWith(around.switchboard().spawn(orders(parents, launches))));
  }

  /** The other side of a spawn. */
  static Intercommunicator meetParent(Comm world, int parent) {
    return Intercomm.meet("init", world, 0, () -> world.neighbourhood().parleyWith(parent));
  }

  static Intercommunicator accept(Comm ours, @Nullable Port port, int root) {
    return Intercomm.meet(
        "accept",
        ours,
        root,
        () -> {
          if (port instanceof OpenPort open) {
            return PortParley.accepting(ours.scope(), open);
          }
          throw ours.scope().error(Kind.ARGUMENT, "accept needs a port that the root has opened");
        });
  }

  static Intercommunicator connect(Comm ours, @Nullable String portName, int root) {
    return Intercomm.meet(
        "connect",
        ours,
        root,
        () -> PortParley.calling(ours.scope(), portName == null ? "" : portName));
  }

  private static List<Order> orders(Comm parents, List<Launch> launches) {
    long ranks = 0;
    for (Launch launch : launches) {
      if (launch.ranks() < 1 || launch.command().isEmpty()) {
        throw parents
            .scope()
            .error(
                Kind.ARGUMENT, "cannot spawn " + launch.ranks() + " ranks of " + launch.command());
      }
      ranks += launch.ranks();
    }
    if (ranks < 1 || ranks >= Job.MOST_IDS) {
      throw parents.scope().error(Kind.ARGUMENT, "cannot spawn " + ranks + " ranks");
    }
    return launches.stream()
        .map(launch -> new Order(launch.command(), launch.ranks(), launch.hints()))
        .toList();
  }
}
