package jmpi.internal.bench.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/**
 * One straight stretch of a curve, in microseconds: time = latency(p) + perByte(p) × bytes, where
 * each of the two is its value at two ranks plus its slope times the pattern's growth.
 */
record Piece(
    List<Sample> samples,
    double latency,
    double perByte,
    double latencySlope,
    double perByteSlope) {
  private static final int TERMS = 4;

  /**
   * The least squares of the relative errors, with no term below zero: a negative one can fit the
   * samples, and then predict a negative time. The samples are in order of size.
   */
  static Piece fit(List<Sample> samples) {
    boolean oneCount = samples.stream().map(Sample::ranks).distinct().count() == 1;
    List<Piece> candidates = new ArrayList<>();
    for (int used = 1; used < (oneCount ? 1 << 2 : 1 << TERMS); used++) {
      double[] terms = solve(samples, used);
      if (IntStream.range(0, TERMS).allMatch(i -> terms[i] >= 0)) {
        candidates.add(
            oneCount
                ? fromOneCount(samples, terms)
                : new Piece(samples, terms[0], terms[1], terms[2], terms[3]));
      }
    }
    return candidates.stream().min(Comparator.comparingDouble(Piece::squaredError)).orElseThrow();
  }

  /**
   * One rank count shows no slope: a fan is taken to cost the same for each rank that it serves.
   */
  private static Piece fromOneCount(List<Sample> samples, double[] terms) {
    if (!samples.getFirst().pattern().isFan()) {
      return new Piece(samples, terms[0], terms[1], 0, 0);
    }
    int served = samples.getFirst().ranks() - 1;
    return new Piece(
        samples, terms[0] / served, terms[1] / served, terms[0] / served, terms[1] / served);
  }

  /** Solves for the terms whose bits are set, and leaves the others 0. */
  private static double[] solve(List<Sample> samples, int used) {
    int[] chosen = IntStream.range(0, TERMS).filter(term -> (used >> term & 1) == 1).toArray();
    double longest = Math.max(1, samples.getLast().bytes());
    double[][] rows = new double[samples.size()][chosen.length];
    for (int row = 0; row < rows.length; row++) {
      Sample sample = samples.get(row);
      double length = sample.bytes() / longest;
      double growth = sample.pattern().growth(sample.ranks());
      double[] factors = {1, length, growth, growth * length};
      for (int i = 0; i < chosen.length; i++) {
        rows[row][i] = factors[chosen[i]] / sample.microseconds();
      }
    }
    RealVector solution =
        new SingularValueDecomposition(new Array2DRowRealMatrix(rows, false))
            .getSolver()
            .solve(new ArrayRealVector(rows.length, 1));
    double[] terms = new double[TERMS];
    for (int i = 0; i < chosen.length; i++) {
      terms[chosen[i]] = solution.getEntry(i) / (chosen[i] % 2 == 1 ? longest : 1);
    }
    return terms;
  }

  double microseconds(int ranks, long bytes) {
    return latency + perByte * bytes + samples.getFirst().pattern().growth(ranks) * slope(bytes);
  }

  /** What one unit of growth adds; for a fan, one more rank. */
  double slope(long bytes) {
    return latencySlope + perByteSlope * bytes;
  }

  double squaredError() {
    return samples.stream().mapToDouble(this::error).map(error -> error * error).sum();
  }

  double worstError() {
    return samples.stream().mapToDouble(this::error).map(Math::abs).max().orElseThrow();
  }

  private double error(Sample sample) {
    return microseconds(sample.ranks(), sample.bytes()) / sample.microseconds() - 1;
  }
}
