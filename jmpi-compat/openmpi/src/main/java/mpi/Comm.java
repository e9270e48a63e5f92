package mpi;

import java.util.Optional;
import jmpi.Communicator;
import jmpi.Intercommunicator;
import jmpi.Pending;
import jmpi.PointToPoint;
import org.jspecify.annotations.Nullable;

/** A communicator. Its errors end the job, unless it is given {@code MPI.ERRORS_RETURN}. */
public abstract class Comm extends BufferOverloads implements Freeable, Cloneable {
  /** For {@link Intracomm#splitType}: the ranks that can share memory. */
  public static final int TYPE_SHARED = 0;

  final Attributes attributes = new Attributes();
  Info hints = Info.empty();
  private String name = "";
  private @Nullable Request duplication;

  Comm() {}

  /** A null communicator of this class. */
  abstract Comm blank();

  public int getRank() throws MPIException {
    return peers instanceof Communicator communicator ? communicator.rank() : get(this::rank);
  }

  public int getSize() throws MPIException {
    return peers instanceof Communicator communicator ? communicator.size() : get(this::size);
  }

  public Group getGroup() throws MPIException {
    return new Group(get(this::members));
  }

  public boolean isInter() throws MPIException {
    return get(this::peers) instanceof Intercommunicator;
  }

  /** {@code MPI.CART}, {@code GRAPH}, {@code DIST_GRAPH} or {@code UNDEFINED}. */
  public int getTopology() throws MPIException {
    return MPI.UNDEFINED;
  }

  /** {@code MPI.IDENT}, {@code CONGRUENT}, {@code SIMILAR} or {@code UNEQUAL}. */
  public static int compare(Comm first, Comm second) throws MPIException {
    if (first.equals(second)) {
      return MPI.IDENT;
    }
    if (first.isInter() != second.isInter()) {
      return MPI.UNEQUAL;
    }
    int groups = Math.max(MPI.CONGRUENT, Group.compare(first.getGroup(), second.getGroup()));
    return first instanceof Intercomm one && second instanceof Intercomm other
        ? Math.max(groups, Group.compare(one.getRemoteGroup(), other.getRemoteGroup()))
        : groups;
  }

  /** Collective: a new communicator with the same ranks, topology, attributes and hints. */
  public Comm dup() throws MPIException {
    Comm copy = heir();
    copy.bind(
        get(
            () ->
                peers() instanceof Intercommunicator inter
                    ? inter.duplicate()
                    : intra().duplicate()));
    return copy;
  }

  /** Collective: a duplicate with other hints. */
  public Comm dupWithInfo(Info info) throws MPIException {
    Comm copy = dup();
    copy.hints = Info.copyOf(info);
    return copy;
  }

  /** Collective: a duplicate, to be used once its {@link #getRequest} is complete. */
  public Comm iDup() throws MPIException {
    Comm copy = heir();
    Pending<? extends PointToPoint> pending =
        get(
            () ->
                peers() instanceof Intercommunicator inter
                    ? inter.startDuplicate()
                    : intra().startDuplicate());
    copy.bindLater(pending);
    copy.duplication = new Request(pending.request(), this);
    return copy;
  }

  /** The request of the {@link #iDup} that made this communicator, or null. */
  public @Nullable Request getRequest() {
    return duplication;
  }

  /** The same as {@link #dup}. */
  @Override
  public Comm clone() {
    try {
      return dup();
    } catch (MPIException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /**
   * Collective over both local communicators: joins them. Their leaders meet on this communicator,
   * where the other's is {@code remoteLeader}.
   */
  public Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
      throws MPIException {
    return localComm.child(
        new Intercomm(),
        () -> {
          Communicator local = localComm.intra();
          Communicator bridge = local.rank() == localLeader ? intra() : local;
          return Optional.of(
              Intercommunicator.create(local, localLeader, bridge, remoteLeader, tag));
        });
  }

  @Override
  public void free() throws MPIException {
    run(
        () -> {
          if (equals(MPI.COMM_WORLD) || equals(MPI.COMM_SELF)) {
            throw new MPIException(MPI.ERR_COMM, name + " cannot be freed");
          } else if (peers() instanceof Intercommunicator inter) {
            inter.close();
          } else {
            intra().close();
          }
        });
    unbind();
  }

  /** Collective: waits for all ranks, then frees the communicator. */
  public void disconnect() throws MPIException {
    barrier();
    free();
  }

  /** Ends the whole job with an exit status. */
  public void abort(int errorcode) throws MPIException {
    var _ = Library.running();
    Library.abort(errorcode, "the program called abort");
  }

  public void setName(String name) throws MPIException {
    this.name = name;
  }

  public String getName() throws MPIException {
    return name;
  }

  /** Remembers hints; none has an effect. */
  public void setInfo(Info info) throws MPIException {
    hints.update(info);
  }

  public Info getInfo() throws MPIException {
    return Info.copyOf(hints);
  }

  /** A new key for attributes. */
  public static int createKeyval() throws MPIException {
    return Attributes.createKey();
  }

  public static void freeKeyval(int keyval) throws MPIException {
    Attributes.freeKey(keyval);
  }

  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    run(() -> attributes.set(keyval, value));
  }

  /** An attribute's value, or null. */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    return get(() -> attributes.find(keyval)).orElse(null);
  }

  public void deleteAttr(int keyval) throws MPIException {
    run(() -> attributes.delete(keyval));
  }

  /** Sets each element of {@code inOut} to {@code in op inOut}, on this rank alone. */
  public static void reduceLocal(Object in, Object inOut, int count, Datatype type, Op op)
      throws MPIException {
    MPI.COMM_WORLD.run(() -> op.on(type).apply(type.view(in, count), type.view(inOut, count)));
  }

  /** Binds a communicator made from this one, which stays null if this rank is no member. */
  final <C extends Comm> C child(C child, Call<Optional<? extends PointToPoint>> constructor)
      throws MPIException {
    child.handler = handler;
    get(constructor).ifPresent(child::bind);
    return child;
  }

  private Comm heir() {
    Comm copy = blank();
    copy.handler = handler;
    copy.hints = Info.copyOf(hints);
    copy.attributes.copyFrom(attributes);
    return copy;
  }
}
