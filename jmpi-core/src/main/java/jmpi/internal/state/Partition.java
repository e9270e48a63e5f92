package jmpi.internal.state;

import java.util.Arrays;
import java.util.List;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/** An array cut among a number of ranks. */
final class Partition {
  private final List<Cut> cuts;
  private final int[] grid;
  private final int gridRanks;

  Partition(List<Cut> cuts, int[] grid, int ranks) {
    this.cuts = cuts;
    this.grid = grid.clone();
    long product = 1;
    boolean fits = grid.length == cuts.size();
    for (int d = 0; fits && d < grid.length; d++) {
      product *= grid[d];
      fits = grid[d] >= 1 && product <= ranks && (grid[d] == 1 || cuts.get(d).shared());
    }
    if (!fits) {
      throw new MpiException(
          Kind.ARGUMENT,
          ("%s is no grid for %d ranks: it needs %d numbers from 1, with 1 for a whole dimension,"
                  + " whose product is at most that")
              .formatted(Arrays.toString(grid), ranks, cuts.size()));
    }
    gridRanks = (int) product;
  }

  /** A rank's share of each dimension. One that is negative or beyond the grid has nothing. */
  Share[] shares(int rank) {
    Share[] shares = new Share[grid.length];
    boolean inside = rank >= 0 && rank < gridRanks;
    for (int d = grid.length - 1, rest = rank; d >= 0; rest /= grid[d--]) {
      shares[d] = new Share(cuts.get(d), grid[d], inside ? rest % grid[d] : grid[d]);
    }
    return shares;
  }

  Pieces[] owned(int rank) {
    return Arrays.stream(shares(rank)).map(Share::owned).toArray(Pieces[]::new);
  }

  Pieces[] held(int rank) {
    return Arrays.stream(shares(rank)).map(Share::held).toArray(Pieces[]::new);
  }

  long[] localLengths(int rank) {
    return Arrays.stream(shares(rank)).mapToLong(Share::localLength).toArray();
  }

  @Override
  public String toString() {
    return cuts + " on " + Arrays.toString(grid);
  }
}
