package mpi;

import java.util.Arrays;
import jmpi.Communicator;
import jmpi.DistributedGraphTopology;
import jmpi.Topology;

/** The ranks that this one receives from and sends to in a distributed graph. */
public final class DistGraphNeighbors {
  private final int[] sources;
  private final int[] sourceWeights;
  private final int[] destinations;
  private final int[] destinationWeights;
  private final boolean weighted;

  DistGraphNeighbors(
      int[] sources,
      int[] sourceWeights,
      int[] destinations,
      int[] destinationWeights,
      boolean weighted) {
    this.sources = sources.clone();
    this.sourceWeights = Arrays.copyOf(sourceWeights, sources.length);
    this.destinations = destinations.clone();
    this.destinationWeights = Arrays.copyOf(destinationWeights, destinations.length);
    this.weighted = weighted;
  }

  public int getInDegree() {
    return sources.length;
  }

  public int getOutDegree() {
    return destinations.length;
  }

  public boolean isWeighted() {
    return weighted;
  }

  public int getSource(int i) {
    return sources[i];
  }

  public int getSourceWeight(int i) {
    return sourceWeights[i];
  }

  public int getDestination(int i) {
    return destinations[i];
  }

  public int getDestinationWeight(int i) {
    return destinationWeights[i];
  }

  Topology over(Communicator communicator) {
    return DistributedGraphTopology.of(
        communicator, sources, sourceWeights, destinations, destinationWeights);
  }
}
