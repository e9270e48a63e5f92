package jmpi.internal.bench.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import jmpi.internal.text.CommandException;

/** One pattern's time over one link, in pieces that break where protocols or caches change. */
record Curve(List<Piece> pieces) {
  private static final int MAX_SIZES = 64;

  /** A further piece must save this much squared error a rank count: that of one 10% miss. */
  private static final double PIECE_COST = 0.01;

  /** The cheapest way to cut the sizes into pieces of two or more, by dynamic programming. */
  static Curve fit(List<Sample> samples) {
    List<Sample> sorted = samples.stream().sorted(Comparator.comparingLong(Sample::bytes)).toList();
    List<Integer> starts = new ArrayList<>();
    for (int i = 0; i <= sorted.size(); i++) {
      if (i == 0 || i == sorted.size() || sorted.get(i).bytes() != sorted.get(i - 1).bytes()) {
        starts.add(i);
      }
    }
    int sizes = starts.size() - 1;
    if (sizes < 2 || sizes > MAX_SIZES) {
      throw CommandException.badInput(
          "a fit needs from 2 to %d sizes of each pattern, not %d", MAX_SIZES, sizes);
    }
    double pieceCost = PIECE_COST * sorted.size() / sizes;
    List<Curve> best = new ArrayList<>(List.of(new Curve(List.of()), new Curve(List.of())));
    for (int end = 2; end <= sizes; end++) {
      List<Curve> candidates = new ArrayList<>();
      for (int start = 0; start <= end - 2; start += start == 0 ? 2 : 1) {
        candidates.add(
            best.get(start).then(Piece.fit(sorted.subList(starts.get(start), starts.get(end)))));
      }
      best.add(
          candidates.stream()
              .min(Comparator.comparingDouble(curve -> curve.cost(pieceCost)))
              .orElseThrow());
    }
    return best.getLast();
  }

  private Curve then(Piece piece) {
    List<Piece> longer = new ArrayList<>(pieces);
    longer.add(piece);
    return new Curve(longer);
  }

  private double cost(double pieceCost) {
    return pieces.stream().mapToDouble(piece -> piece.squaredError() + pieceCost).sum();
  }

  double microseconds(int ranks, long bytes) {
    return at(bytes, (piece, length) -> piece.microseconds(ranks, length));
  }

  double slope(long bytes) {
    return at(bytes, Piece::slope);
  }

  /** Between two pieces, where no sample tells of the break, a line joins their ends. */
  private double at(long bytes, ToDoubleBiFunction<Piece, Long> value) {
    for (int i = 0; i + 1 < pieces.size(); i++) {
      long end = pieces.get(i).samples().getLast().bytes();
      long next = pieces.get(i + 1).samples().getFirst().bytes();
      if (bytes <= end) {
        return value.applyAsDouble(pieces.get(i), bytes);
      }
      if (bytes < next) {
        double share = (double) (bytes - end) / (next - end);
        return (1 - share) * value.applyAsDouble(pieces.get(i), end)
            + share * value.applyAsDouble(pieces.get(i + 1), next);
      }
    }
    return value.applyAsDouble(pieces.getLast(), bytes);
  }
}
