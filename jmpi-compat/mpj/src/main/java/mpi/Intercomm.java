package mpi;

import jmpi.Intercommunicator;

/** A communicator between two groups. A send or receive names a rank of the other group. */
public class Intercomm extends Comm {
  private final Intercommunicator both;

  Intercomm(Intercommunicator both) {
    this.both = both;
    bind(new Transfers(both, both.remoteGroup()), both.group(), both::close);
  }

  /** The number of ranks on the other side. */
  public int Remote_size() throws MPIException {
    return Remote_group().Size();
  }

  /** The ranks on the other side. */
  public Group Remote_group() throws MPIException {
    return new Group(transfers().peerGroup());
  }

  /** Collective: one communicator of both groups, where the one that passes true comes last. */
  public Intracomm Merge(boolean high) throws MPIException {
    return new Intracomm(MPIException.get(() -> both.merge(high)));
  }

  @Override
  public Object clone() throws MPIException {
    return new Intercomm(MPIException.get(both::duplicate));
  }
}
