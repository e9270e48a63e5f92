package jmpi.internal.comm;

import java.util.List;
import jmpi.Intercommunicator;
import jmpi.Launch;
import jmpi.MpiException.Kind;
import jmpi.Port;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.control.SpawnOrder;
import jmpi.internal.transport.tcp.OpenPort;
import org.jspecify.annotations.Nullable;

/** The calls by which a communicator meets new ranks. Only the root's arguments are read. */
public final class Joining {
  private Joining() {}

  static Intercommunicator spawn(Intracomm parents, List<Launch> launches, int root) {
    Connections around = parents.connections();
    return Intercomm.meet(
        parents,
        root,
        () -> around.channelTo(around.processManager().spawn(orders(parents, launches))));
  }

  /** The other side of a spawn. */
  public static Intercommunicator meetParent(Intracomm world, int parent) {
    return Intercomm.meet(world, 0, () -> world.connections().channelTo(parent));
  }

  static Intercommunicator accept(Intracomm ours, @Nullable Port port, int root) {
    return Intercomm.meet(
        ours,
        root,
        () -> {
          if (port instanceof OpenPort open) {
            return PortChannel.accepting(ours.scope, open);
          }
          throw ours.scope.error(Kind.ARGUMENT, "accept needs a port that the root has opened");
        });
  }

  static Intercommunicator connect(Intracomm ours, @Nullable String portName, int root) {
    return Intercomm.meet(
        ours, root, () -> PortChannel.calling(ours.scope, portName == null ? "" : portName));
  }

  private static List<SpawnOrder> orders(Intracomm parents, List<Launch> launches) {
    long ranks = 0;
    for (Launch launch : launches) {
      if (launch.ranks() < 1 || launch.command().isEmpty()) {
        throw parents.scope.error(
            Kind.ARGUMENT, "cannot spawn " + launch.ranks() + " ranks of " + launch.command());
      }
      ranks += launch.ranks();
    }
    if (ranks < 1 || ranks >= Job.MOST_IDS) {
      throw parents.scope.error(Kind.ARGUMENT, "cannot spawn " + ranks + " ranks");
    }
    return launches.stream()
        .map(launch -> new SpawnOrder(launch.command(), launch.ranks(), launch.hints()))
        .toList();
  }
}
