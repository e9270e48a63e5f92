package jmpi.internal.bench.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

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

  /** The least squares of the relative errors. The samples are in order of size. */
  static Piece fit(List<Sample> samples) {
    boolean oneCount = samples.stream().map(Sample::ranks).distinct().count() == 1;
    double[][] rows =
        samples.stream()
            .map(sample -> Arrays.copyOf(factors(sample), oneCount ? 2 : 4))
            .toArray(double[][]::new);
    double[] terms = LeastSquares.nonNegative(rows, samples.stream().mapToDouble(_ -> 1).toArray());
    return oneCount
        ? fromOneCount(samples, terms)
        : new Piece(samples, terms[0], terms[1], terms[2], terms[3]);
  }

  private static double[] factors(Sample sample) {
    double growth = sample.pattern().growth(sample.ranks());
    return DoubleStream.of(1, (double) sample.bytes(), growth, growth * sample.bytes())
        .map(factor -> factor / sample.microseconds())
        .toArray();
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
