package jmpi;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** State of a program's own: numbers, each of which belongs on the rank of its remainder. */
final class Tokens implements Redistribution<int[]> {
  private static final int ALL = 50;

  int[] held = {};

  static Tokens register(Malleable job) {
    Tokens tokens = new Tokens();
    job.register("tokens", Codec.of(int[].class), tokens);
    return tokens;
  }

  static int[] dueTo(Communicator world) {
    return IntStream.range(0, ALL).filter(n -> n % world.size() == world.rank()).toArray();
  }

  @Override
  public List<int[]> split(int ranks) {
    return IntStream.range(0, ranks)
        .mapToObj(rank -> Arrays.stream(held).filter(n -> n % ranks == rank).toArray())
        .toList();
  }

  @Override
  public void merge(List<int[]> parcels) {
    held = parcels.stream().flatMapToInt(Arrays::stream).sorted().toArray();
  }
}
