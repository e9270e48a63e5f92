package jmpi.miniapps.minimd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Lennard-Jones forces, four pairs at a time. A vector holds x, y and z of one pair, so an atom is
 * read and updated whole, with no gather or scatter. Only the squared distances are turned across,
 * to share one division. Three short loops keep more pairs in flight than one long one.
 */
final class VectorLennardJones implements PairList.Kernel {
  private static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;

  /** Negates a position, and drops the fourth value that is loaded with it. */
  private static final double[] MINUS_XYZ = {-1, -1, -1, 0};

  private static final VectorMask<Double> ODD =
      VectorMask.fromValues(FOUR, false, true, false, true);
  private static final VectorMask<Double> UPPER =
      VectorMask.fromValues(FOUR, false, false, true, true);
  private static final VectorShuffle<Double> SWAP_PAIRS =
      VectorShuffle.fromValues(FOUR, 1, 0, 3, 2);
  private static final VectorShuffle<Double> SWAP_HALVES =
      VectorShuffle.fromValues(FOUR, 2, 3, 0, 1);

  private final Atoms atoms;
  private final boolean mutual;
  private final double squaredCutoff;
  private final double repulsion;
  private final double attraction;
  private double[] scratch = new double[0];

  VectorLennardJones(
      Atoms atoms, Pairing pairing, double cutoff, double repulsion, double attraction) {
    this.atoms = atoms;
    mutual = pairing.isMutual();
    squaredCutoff = cutoff * cutoff;
    this.repulsion = repulsion;
    this.attraction = attraction;
  }

  /** Vectors wider than the processor's would be emulated, slowly. */
  static boolean suitsProcessor() {
    return DoubleVector.SPECIES_PREFERRED.length() >= FOUR.length();
  }

  @Override
  public void apply(int atom, int[] partners, int from, int to) {
    if (scratch.length < to - from + 4) {
      scratch = new double[2 * (to - from + 4)];
    }
    squareDistances(atom, partners, from, to);
    turnSquaresIntoStrengths(to - from);
    push(atom, partners, from, to);
  }

  private void squareDistances(int atom, int[] partners, int from, int to) {
    double[] position = atoms.position;
    double[] squares = scratch;
    DoubleVector minus = DoubleVector.fromArray(FOUR, MINUS_XYZ, 0);
    DoubleVector centre = DoubleVector.fromArray(FOUR, position, 3 * atom).mul(minus).neg();
    // The last group runs on into the list's padding, or the next atom's partners, to no effect.
    for (int k = from; k < to; k += 4) {
      DoubleVector a = DoubleVector.fromArray(FOUR, position, 3 * partners[k]).fma(minus, centre);
      DoubleVector b =
          DoubleVector.fromArray(FOUR, position, 3 * partners[k + 1]).fma(minus, centre);
      DoubleVector c =
          DoubleVector.fromArray(FOUR, position, 3 * partners[k + 2]).fma(minus, centre);
      DoubleVector d =
          DoubleVector.fromArray(FOUR, position, 3 * partners[k + 3]).fma(minus, centre);
      DoubleVector aa = a.mul(a);
      DoubleVector bb = b.mul(b);
      DoubleVector cc = c.mul(c);
      DoubleVector dd = d.mul(d);
      DoubleVector ab = aa.blend(bb, ODD).add(bb.blend(aa, ODD).rearrange(SWAP_PAIRS));
      DoubleVector cd = cc.blend(dd, ODD).add(dd.blend(cc, ODD).rearrange(SWAP_PAIRS));
      ab.blend(cd, UPPER)
          .add(cd.blend(ab, UPPER).rearrange(SWAP_HALVES))
          .intoArray(squares, k - from);
    }
  }

  /** A pair's strength is its force over its distance. */
  private void turnSquaresIntoStrengths(int count) {
    double[] values = scratch;
    DoubleVector one = DoubleVector.broadcast(FOUR, 1.0);
    for (int k = 0; k < count; k += 4) {
      DoubleVector square = DoubleVector.fromArray(FOUR, values, k);
      DoubleVector inverse2 = one.div(square);
      DoubleVector inverse4 = inverse2.mul(inverse2);
      inverse2
          .mul(repulsion)
          .mul(inverse4)
          .sub(attraction)
          .mul(inverse4.mul(inverse4))
          .blend(0.0, square.compare(VectorOperators.GE, squaredCutoff))
          .intoArray(values, k);
    }
  }

  private void push(int atom, int[] partners, int from, int to) {
    double[] position = atoms.position;
    double[] force = atoms.force;
    double[] strengths = scratch;
    DoubleVector centre = DoubleVector.fromArray(FOUR, position, 3 * atom);
    DoubleVector sum = DoubleVector.zero(FOUR);
    for (int k = from; k < to; k++) {
      int partner = partners[k];
      DoubleVector pair =
          centre.sub(DoubleVector.fromArray(FOUR, position, 3 * partner)).mul(strengths[k - from]);
      sum = sum.add(pair);
      if (mutual) {
        DoubleVector.fromArray(FOUR, force, 4 * partner).sub(pair).intoArray(force, 4 * partner);
      }
    }
    DoubleVector.fromArray(FOUR, force, 4 * atom).add(sum).intoArray(force, 4 * atom);
  }
}
