package jmpi.internal.topology;

import java.util.Arrays;
import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.GraphTopology;
import jmpi.internal.collective.NeighborCalls;

/** The one implementation of {@link GraphTopology}. */
public final class Graph extends NeighborCalls implements GraphTopology {
  private final int[][] neighbors;

  private Graph(Communicator communicator, int[][] neighbors) {
    super(
        communicator,
        sourcesOf(communicator.rank(), neighbors),
        neighbors[communicator.rank()],
        false);
    this.neighbors = neighbors;
  }

  public static GraphTopology of(Communicator communicator, int[][] neighbors) {
    Checks.length(communicator, neighbors.length, communicator.size(), "lists of neighbours");
    return new Graph(
        communicator,
        Arrays.stream(neighbors)
            .map(list -> Checks.ranks(communicator, list))
            .toArray(int[][]::new));
  }

  @Override
  public int[] neighbors(int rank) {
    return neighbors[Checks.rank(communicator(), rank)].clone();
  }

  private static int[] sourcesOf(int rank, int[][] neighbors) {
    int[] naming =
        IntStream.range(0, neighbors.length)
            .flatMap(
                other ->
                    Arrays.stream(neighbors[other]).filter(named -> named == rank).map(_ -> other))
            .toArray();
    boolean mutual = Arrays.equals(naming, Arrays.stream(neighbors[rank]).sorted().toArray());
    return mutual ? neighbors[rank] : naming;
  }
}
