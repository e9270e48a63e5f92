package jmpi.internal.collective;

import jmpi.Communicator;
import jmpi.NeighborRequests;
import jmpi.PersistentRequest;
import jmpi.Request;
import jmpi.Topology;

/** The collective calls of a topology, which take their turn among those of its communicator. */
public abstract non-sealed class NeighborCalls extends BlockExchanges implements Topology {
  private final Communicator communicator;
  private final int[] sources;
  private final int[] destinations;

  /** On a {@code grid}, neighbours come in pairs: the one below, then the one above. */
  protected NeighborCalls(
      Communicator communicator, int[] sources, int[] destinations, boolean grid) {
    super(((CollectiveCalls) communicator).dispatcher.amongNeighbors(sources, destinations, grid));
    this.communicator = communicator;
    this.sources = sources;
    this.destinations = destinations;
  }

  @Override
  public final Communicator communicator() {
    return communicator;
  }

  @Override
  public final int[] sources() {
    return sources.clone();
  }

  @Override
  public final int[] destinations() {
    return destinations.clone();
  }

  @Override
  public final NeighborRequests<Request> nonblocking() {
    return nonblocking;
  }

  @Override
  public final NeighborRequests<PersistentRequest> persistent() {
    return persistent;
  }
}
