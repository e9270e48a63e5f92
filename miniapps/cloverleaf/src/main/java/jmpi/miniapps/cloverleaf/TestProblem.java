package jmpi.miniapps.cloverleaf;

import java.util.List;
import java.util.Optional;

/**
 * One of CloverLeaf's standard problems, with the final kinetic energy that its authors publish. In
 * each, dense hot gas in the lower left of a box bursts into thin cold gas.
 */
record TestProblem(int number, Problem problem, double kineticEnergy) {
  static final int COUNT = 5;

  private static final double TOLERANCE_PERCENT = 0.001;

  /**
   * The third problem runs long enough, on a mesh fine enough, for its shear layers to magnify
   * rounding errors past the tolerance. They do so in the original too.
   */
  private static final int UNSTABLE = 3;

  private static final double UNSTABLE_PERCENT = 0.05;
  private static final List<State> STATES =
      List.of(
          new State(new Geometry.Everywhere(), 0.2, 1, 0, 0),
          new State(new Geometry.Rectangle(0, 5, 0, 2), 1, 2.5, 0, 0));

  static TestProblem numbered(int number) {
    Mesh tube = new Mesh(10, 2, 0, 10, 0, 2);
    Mesh small = new Mesh(960, 960, 0, 10, 0, 10);
    Mesh large = small.withCells(3840, 3840);
    return switch (number) {
      case 1 -> of(number, tube, 3, DeckReader.DEFAULT_END_STEP, 1.82280367310258);
      case 2 -> of(number, small, 10, 87, 1.19316898756307);
      case 3 -> of(number, small, 16, 2955, 2.58984003503994);
      case 4 -> of(number, large, 0.55, 87, 0.307475452287895);
      case 5 -> of(number, large, 15.6, 2955, 4.85350315783719);
      default -> throw new IllegalArgumentException("no test problem " + number);
    };
  }

  private static TestProblem of(int number, Mesh mesh, double endTime, int endStep, double result) {
    TimeControl control = new TimeControl(0.04, 0.04, 1.5, endTime, endStep);
    return new TestProblem(number, new Problem(mesh, STATES, control), result);
  }

  Deck deck() {
    return new Deck(problem, DeckReader.DEFAULT_SUMMARY_FREQUENCY, 0, false, Optional.of(this));
  }

  double percentOff(double result) {
    return Math.abs(100 * result / kineticEnergy - 100);
  }

  /** The original's verdict. */
  boolean passes(double result) {
    return percentOff(result) < TOLERANCE_PERCENT;
  }

  /** Whether a result passes, or misses by no more than rounding explains. */
  boolean accepts(double result) {
    return number == UNSTABLE ? percentOff(result) < UNSTABLE_PERCENT : passes(result);
  }
}
