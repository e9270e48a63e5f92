package jmpi.miniapps.minife;

import jmpi.Communicator;
import jmpi.Op;
import jmpi.miniapps.common.Run;

/**
 * Solves A x = b from x = 0. An iteration makes three passes over memory, since each dot product is
 * summed in the loop that computes its vector.
 */
final class ConjugateGradients {
  static final int MAX_ITERATIONS = 200;

  private static final double TOLERANCE = Math.ulp(1.0);

  /** The rows of one call, which is short so that the JIT compiles it early and as a whole. */
  private static final int BATCH = 1024;

  /**
   * How a solve went.
   *
   * @param finalResidual the norm of the residual at the start of the last iteration
   */
  record Summary(int iterations, double initialResidual, double finalResidual, Times times) {}

  /** Seconds in products with their halo exchanges, vector updates, global sums, and in all. */
  record Times(double products, double updates, double sums, double total) {}

  private final Communicator world;
  private final LinearSystem system;
  private final Halo halo;
  private final boolean overlap;
  private final double[] solution;
  private final double[] residual;
  private final double[] direction;
  private final double[] product;
  private double productSeconds;
  private double sumSeconds;

  ConjugateGradients(Communicator world, LinearSystem system, Halo halo, boolean overlap) {
    this.world = world;
    this.system = system;
    this.halo = halo;
    this.overlap = overlap;
    solution = system.local().newVector();
    residual = system.load().clone();
    direction = system.local().newVector();
    product = system.local().newVector();
  }

  double[] solution() {
    return solution;
  }

  Summary solve(Run run, int printEvery) {
    double start = Run.seconds();
    multiply(solution);
    double squaredNorm = sum(reduceResidual(1));
    double initialNorm = Math.sqrt(squaredNorm);
    run.printf("Initial Residual = %g\n", initialNorm);
    advance(0, 0);

    double norm = initialNorm;
    int iterations = 0;
    while (iterations < MAX_ITERATIONS && norm > TOLERANCE) {
      norm = Math.sqrt(squaredNorm);
      if (norm == 0) {
        break;
      }
      if (++iterations % printEvery == 0) {
        run.printf("Iteration = %d   Residual = %g\n", iterations, norm);
      }
      double alpha = squaredNorm / sum(multiply(direction));
      double nextSquaredNorm = sum(reduceResidual(alpha));
      advance(alpha, nextSquaredNorm / squaredNorm);
      squaredNorm = nextSquaredNorm;
      run.endStep();
    }

    double total = Run.seconds() - start;
    Times times = new Times(productSeconds, total - productSeconds - sumSeconds, sumSeconds, total);
    return new Summary(iterations, initialNorm, norm, times);
  }

  /** Sets product = A vector, and returns this rank's share of their dot product. */
  private double multiply(double[] vector) {
    double start = Run.seconds();
    halo.start(vector);
    if (!overlap) {
      halo.await();
    }
    double dot = system.local().multiplyAdd(vector, product);
    dot += system.coupling().multiplyAdd(halo.await(), vector, product);
    productSeconds += Run.seconds() - start;
    return dot;
  }

  private double sum(double share) {
    double start = Run.seconds();
    double sum = world.allReduce(share, Op.SUM);
    sumSeconds += Run.seconds() - start;
    return sum;
  }

  /**
   * Takes alpha times the product from the residual, and returns this rank's share of its square.
   * Leaves the product zero for the next, which saves a pass over memory.
   */
  private double reduceResidual(double alpha) {
    double squares = 0;
    for (int from = 0; from < residual.length; from += BATCH) {
      squares += reduceResidual(alpha, from, Math.min(residual.length, from + BATCH));
    }
    return squares;
  }

  private double reduceResidual(double alpha, int from, int to) {
    double even = 0;
    double odd = 0;
    // Two sums, so that each addition need not wait for the last. Vectors have even lengths.
    for (int i = from; i < to; i += 2) {
      double first = residual[i] - alpha * product[i];
      double second = residual[i + 1] - alpha * product[i + 1];
      residual[i] = first;
      residual[i + 1] = second;
      product[i] = 0;
      product[i + 1] = 0;
      even += first * first;
      odd += second * second;
    }
    return even + odd;
  }

  /** Moves the solution by alpha along the direction, and turns to the next direction. */
  private void advance(double alpha, double beta) {
    for (int from = 0; from < solution.length; from += BATCH) {
      advance(alpha, beta, from, Math.min(solution.length, from + BATCH));
    }
  }

  private void advance(double alpha, double beta, int from, int to) {
    for (int i = from; i < to; i++) {
      solution[i] += alpha * direction[i];
      direction[i] = residual[i] + beta * direction[i];
    }
  }
}
