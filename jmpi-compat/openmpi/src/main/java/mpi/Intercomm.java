package mpi;

import java.util.Optional;
import jmpi.Intercommunicator;

/** A communicator between two groups. A send or receive names a rank of the other group. */
public final class Intercomm extends Comm {
  Intercomm() {}

  /** The ranks that spawned this world. It is null if none did, and once it has been freed. */
  public static Intercomm getParent() throws MPIException {
    return Library.isRunning() ? Library.running().parent : new Intercomm();
  }

  public int getRemoteSize() throws MPIException {
    return get(this::peerCount);
  }

  public Group getRemoteGroup() throws MPIException {
    return new Group(get(() -> inter().remoteGroup()));
  }

  /** Collective: one communicator of both groups, where the one that passes true comes last. */
  public Intracomm merge(boolean high) throws MPIException {
    return child(new Intracomm(), () -> Optional.of(inter().merge(high)));
  }

  @Override
  public Intercomm dup() throws MPIException {
    return (Intercomm) super.dup();
  }

  @Override
  public Intercomm iDup() throws MPIException {
    return (Intercomm) super.iDup();
  }

  @Override
  public Intercomm dupWithInfo(Info info) throws MPIException {
    return (Intercomm) super.dupWithInfo(info);
  }

  @Override
  public Intercomm clone() {
    return (Intercomm) super.clone();
  }

  @Override
  Comm blank() {
    return new Intercomm();
  }

  private Intercommunicator inter() {
    return (Intercommunicator) peers();
  }
}
