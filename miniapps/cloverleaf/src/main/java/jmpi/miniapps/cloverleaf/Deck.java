package jmpi.miniapps.cloverleaf;

import java.util.Optional;

/**
 * A problem, and what to tell of it.
 *
 * @param problem what to compute
 * @param summaryFrequency the steps between field summaries, or 0 for only the first and last
 * @param visitFrequency the steps between VTK files, or 0 for none
 * @param profiled whether to print the time of each kernel
 * @param test the test problem whose result the run should reach
 */
record Deck(
    Problem problem,
    int summaryFrequency,
    int visitFrequency,
    boolean profiled,
    Optional<TestProblem> test) {

  Deck withProfile() {
    return new Deck(problem, summaryFrequency, visitFrequency, true, test);
  }

  /** The same output for another problem, of which no result is known. */
  Deck withProblem(Problem other) {
    return other.toString().equals(problem.toString())
        ? this
        : new Deck(other, summaryFrequency, visitFrequency, profiled, Optional.empty());
  }
}
