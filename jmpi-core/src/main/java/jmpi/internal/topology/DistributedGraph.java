package jmpi.internal.topology;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.DistributedGraphTopology;
import jmpi.MpiException.Kind;
import jmpi.internal.collective.NeighborCalls;

/** The one implementation of {@link DistributedGraphTopology}. */
public final class DistributedGraph extends NeighborCalls implements DistributedGraphTopology {
  private static final int INTS_PER_EDGE = 3;

  private final int[] sourceWeights;
  private final int[] destinationWeights;

  private DistributedGraph(
      Communicator communicator,
      int[] sources,
      int[] sourceWeights,
      int[] destinations,
      int[] destinationWeights) {
    super(
        communicator,
        Checks.ranks(communicator, sources),
        Checks.ranks(communicator, destinations),
        false);
    this.sourceWeights = checkedWeights(communicator, sourceWeights, sources.length);
    this.destinationWeights = checkedWeights(communicator, destinationWeights, destinations.length);
  }

  public static DistributedGraphTopology of(
      Communicator communicator, int[] sources, int[] destinations) {
    return of(communicator, sources, ones(sources.length), destinations, ones(destinations.length));
  }

  public static DistributedGraphTopology of(
      Communicator communicator,
      int[] sources,
      int[] sourceWeights,
      int[] destinations,
      int[] destinationWeights) {
    return new DistributedGraph(
        communicator, sources, sourceWeights, destinations, destinationWeights);
  }

  public static DistributedGraphTopology assemble(Communicator communicator, List<Edge> named) {
    List<Edge> edges = deliver(communicator, named);
    List<Edge> incoming =
        edges.stream().filter(edge -> edge.destination() == communicator.rank()).toList();
    List<Edge> outgoing =
        edges.stream().filter(edge -> edge.source() == communicator.rank()).toList();
    return of(
        communicator,
        incoming.stream().mapToInt(Edge::source).toArray(),
        incoming.stream().mapToInt(Edge::weight).toArray(),
        outgoing.stream().mapToInt(Edge::destination).toArray(),
        outgoing.stream().mapToInt(Edge::weight).toArray());
  }

  @Override
  public int[] sourceWeights() {
    return sourceWeights.clone();
  }

  @Override
  public int[] destinationWeights() {
    return destinationWeights.clone();
  }

  /** Sends each edge to its ends, and returns those that end here. */
  private static List<Edge> deliver(Communicator communicator, List<Edge> named) {
    List<IntStream.Builder> byRank =
        Stream.generate(IntStream::builder).limit(communicator.size()).toList();
    for (Edge edge : named) {
      IntStream.of(edge.source(), edge.destination())
          .distinct()
          .forEach(
              end ->
                  byRank
                      .get(Checks.rank(communicator, end))
                      .add(edge.source())
                      .add(edge.destination())
                      .add(edge.weight()));
    }
    Data[] sent = byRank.stream().map(ints -> Data.of(ints.build().toArray())).toArray(Data[]::new);
    int[] lengths = Arrays.stream(sent).mapToInt(block -> (int) block.count()).toArray();
    Data exchanged = Data.of(lengths);
    communicator.allToAll(exchanged, exchanged);
    List<int[]> received = Arrays.stream(lengths).mapToObj(int[]::new).toList();
    communicator.allToAll(sent, received.stream().map(Data::of).toArray(Data[]::new));
    List<Edge> edges = new ArrayList<>();
    for (int[] ints : received) {
      for (int i = 0; i < ints.length; i += INTS_PER_EDGE) {
        edges.add(new Edge(ints[i], ints[i + 1], ints[i + 2]));
      }
    }
    return edges;
  }

  private static int[] checkedWeights(Communicator communicator, int[] weights, int edges) {
    Checks.length(communicator, weights.length, edges, "weights");
    if (Arrays.stream(weights).anyMatch(weight -> weight < 0)) {
      throw Checks.error(
          communicator, Kind.ARGUMENT, "a weight is negative: " + Arrays.toString(weights));
    }
    return weights.clone();
  }

  private static int[] ones(int length) {
    return IntStream.generate(() -> 1).limit(length).toArray();
  }
}
