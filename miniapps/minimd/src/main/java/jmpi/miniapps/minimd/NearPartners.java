package jmpi.miniapps.minimd;

/**
 * Those of one atom's listed partners that are within the cutoff now. Picking them in a loop of its
 * own leaves the costly loops with fewer pairs, no test, and shorter chains of dependent steps.
 *
 * <p>They are moved to the front of the list. Few atoms cross the cutoff in a step, so the list is
 * then almost in order for the next, and the processor predicts the test.
 */
final class NearPartners {
  /** The squared distance to each. */
  double[] square = new double[0];

  /** For each, the force over the distance, which a potential fills in. */
  double[] strength = new double[0];

  private final Atoms atoms;
  private final double squaredCutoff;
  private final boolean mutual;

  NearPartners(Atoms atoms, double cutoff, Pairing pairing) {
    this.atoms = atoms;
    squaredCutoff = cutoff * cutoff;
    mutual = pairing.isMutual();
  }

  /** Picks from {@code partners[from]} up to {@code partners[to]}, and returns how many. */
  int find(int centre, int[] partners, int from, int to) {
    if (square.length < to - from) {
      square = new double[2 * (to - from)];
      strength = new double[square.length];
    }
    double[] position = atoms.position;
    double x = position[3 * centre];
    double y = position[3 * centre + 1];
    double z = position[3 * centre + 2];
    int end = from;
    for (int k = from; k < to; k++) {
      int partner = partners[k];
      double squared = squaredDistance(x, y, z, position, partner);
      if (squared < squaredCutoff) {
        if (end < k) {
          partners[k] = partners[end];
          partners[end] = partner;
        }
        square[end++ - from] = squared;
      }
    }
    return end - from;
  }

  private static double squaredDistance(double x, double y, double z, double[] position, int atom) {
    // Both ends first, so that the JIT drops the range check of the middle.
    double dx = x - position[3 * atom];
    double dz = z - position[3 * atom + 2];
    double dy = y - position[3 * atom + 1];
    return dx * dx + dy * dy + dz * dz;
  }

  /**
   * Pushes the atom, and with half lists its partners too, by the {@link #strength} of each pair.
   */
  void push(int centre, int[] partners, int from, int count) {
    double[] position = atoms.position;
    double[] force = atoms.force;
    int i = 3 * centre;
    double x = position[i];
    double y = position[i + 1];
    double z = position[i + 2];
    double fx = 0;
    double fy = 0;
    double fz = 0;
    for (int k = 0; k < count; k++) {
      int partner = partners[from + k];
      double px = (x - position[3 * partner]) * strength[k];
      double pz = (z - position[3 * partner + 2]) * strength[k];
      double py = (y - position[3 * partner + 1]) * strength[k];
      fx += px;
      fy += py;
      fz += pz;
      if (mutual) {
        force[4 * partner] -= px;
        force[4 * partner + 2] -= pz;
        force[4 * partner + 1] -= py;
      }
    }
    force[4 * centre] += fx;
    force[4 * centre + 1] += fy;
    force[4 * centre + 2] += fz;
  }
}
