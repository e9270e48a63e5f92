package jmpi.miniapps.minimd;

/**
 * The built-in embedded-atom potential, of Sutton and Chen's form: a pair has the energy e(a/r)^9,
 * an atom gives the density (a/r)^6, and embedding takes -ec sqrt(density). Both powers are faded
 * to zero at the cutoff.
 */
final class SuttonChen {
  private static final double ENERGY = 1.2382e-2;
  private static final double LATTICE = 3.61;
  private static final double COHESION = 39.432;
  private static final double MASS = 63.546;

  private static final double FADE_FROM = 4.55;
  private static final double CUTOFF = 4.95;

  /** Closer than any two atoms come; the powers are held here so that they stay finite. */
  private static final double CORE = 0.5;

  private static final int POINTS = 500;
  private static final double DISTANCE_STEP = 0.01;
  private static final double DENSITY_STEP = 1;

  private SuttonChen() {}

  static Funcfl copper() {
    double[] embedding = new double[POINTS];
    double[] charge = new double[POINTS];
    double[] density = new double[POINTS];
    for (int i = 0; i < POINTS; i++) {
      double r = Math.max(CORE, i * DISTANCE_STEP);
      embedding[i] = -ENERGY * COHESION * Math.sqrt(i * DENSITY_STEP);
      charge[i] = Math.sqrt(ENERGY * Math.pow(LATTICE / r, 9) * fade(r) * r / Funcfl.COULOMB);
      density[i] = Math.pow(LATTICE / r, 6) * fade(r);
    }
    return new Funcfl(
        "built-in Sutton-Chen copper",
        MASS,
        CUTOFF,
        DENSITY_STEP,
        DISTANCE_STEP,
        embedding,
        charge,
        density);
  }

  /** Falls from 1 to 0, with no slope at either end. */
  private static double fade(double r) {
    double t = Math.clamp((CUTOFF - r) / (CUTOFF - FADE_FROM), 0, 1);
    return t * t * (3 - 2 * t);
  }
}
