package mpi;

import jmpi.CollectiveRequests;
import jmpi.Collectives;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Intercommunicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.PointToPoint;
import org.jspecify.annotations.Nullable;

/** The library's communicator behind a {@link Comm}, and the translation of ranks and tags. */
abstract class CommState extends Guarded {
  /** A {@link Communicator} or an {@link Intercommunicator}; null before a start, or once freed. */
  @Nullable PointToPoint peers;

  private @Nullable Collectives collectives;

  /** Binds a nonblocking duplicate, at its first use. */
  private @Nullable Runnable binder;

  CommState() {
    super(Errhandler.FATAL, MPI.ERR_COMM);
  }

  final void bind(PointToPoint communicator) {
    peers = communicator;
    collectives = (Collectives) communicator;
    binder = null;
  }

  final void bindLater(jmpi.Pending<? extends PointToPoint> pending) {
    binder = () -> bind(pending.await());
  }

  final void unbind() {
    peers = null;
    collectives = null;
    binder = null;
  }

  /** Whether this was freed, or is what a rank got that is not a member. */
  public boolean isNull() {
    return peers == null && binder == null;
  }

  final PointToPoint peers() {
    PointToPoint bound = peers;
    return bound != null ? bound : bindNow();
  }

  final Collectives collectives() {
    Collectives bound = collectives;
    return bound != null ? bound : (Collectives) bindNow();
  }

  final CollectiveRequests<jmpi.Request> later() {
    return collectives().nonblocking();
  }

  final Communicator intra() {
    if (peers() instanceof Communicator communicator) {
      return communicator;
    }
    throw new MpiException(Kind.ARGUMENT, "this call takes no intercommunicator");
  }

  final int rank() {
    return peers() instanceof Intercommunicator inter ? inter.rank() : intra().rank();
  }

  final int size() {
    return peers() instanceof Intercommunicator inter ? inter.size() : intra().size();
  }

  final jmpi.Group members() {
    return peers() instanceof Intercommunicator inter ? inter.group() : intra().group();
  }

  /** The number of ranks that this one can send to. */
  final int peerCount() {
    return peers() instanceof Intercommunicator inter ? inter.remoteSize() : intra().size();
  }

  final boolean isRoot(int root) {
    return peers() instanceof Intercommunicator ? root == MPI.ROOT : root == rank();
  }

  /**
   * A rank's own block in a rooted collective. The root's side of an intercommunicator has none.
   */
  static Data part(Object buf, int count, Datatype type, int root) {
    return root == MPI.ROOT || root == MPI.PROC_NULL ? Data.empty() : type.view(buf, count);
  }

  static int peer(int rank) {
    if (rank >= 0) {
      return rank;
    }
    return switch (rank) {
      case MPI.ANY_SOURCE -> PointToPoint.ANY_SOURCE;
      case MPI.PROC_NULL -> PointToPoint.NO_RANK;
      case MPI.ROOT -> Intercommunicator.ROOT;
      default -> rank;
    };
  }

  static int tag(int tag) {
    return tag == MPI.ANY_TAG ? PointToPoint.ANY_TAG : tag;
  }

  private PointToPoint bindNow() {
    if (binder != null) {
      binder.run();
    }
    if (peers == null) {
      throw new MpiException(
          Kind.CLOSED,
          Library.isRunning() ? "the communicator is null, or was freed" : Library.whyNotRunning());
    }
    return peers;
  }
}
