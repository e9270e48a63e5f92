package jmpi.miniapps.minimd;

/**
 * Those of one atom's listed partners that are within the cutoff now. Picking them in a loop of its
 * own leaves the costly loops with fewer pairs, no test, and shorter chains of dependent steps.
 */
final class NearPartners {
  int[] atom = new int[0];

  /** The squared distance to each. */
  double[] square = new double[0];

  /** For each, the force over the distance, which a potential fills in. */
  double[] strength = new double[0];

  private final Atoms atoms;
  private final long cutoff;
  private final boolean mutual;

  NearPartners(Atoms atoms, double cutoff, Pairing pairing) {
    this.atoms = atoms;
    this.cutoff = Squares.limit(cutoff);
    mutual = pairing.isMutual();
  }

  /** Picks from {@code partners[from]} up to {@code partners[to]}, and returns how many. */
  int find(int centre, int[] partners, int from, int to) {
    if (atom.length < to - from) {
      atom = new int[2 * (to - from)];
      square = new double[atom.length];
      strength = new double[atom.length];
    }
    double[] position = atoms.position;
    double x = position[3 * centre];
    double y = position[3 * centre + 1];
    double z = position[3 * centre + 2];
    int count = 0;
    for (int k = from; k < to; k++) {
      int j = 3 * partners[k];
      double dx = x - position[j];
      double dz = z - position[j + 2];
      double dy = y - position[j + 1];
      double squared = dx * dx + dy * dy + dz * dz;
      atom[count] = partners[k];
      square[count] = squared;
      count += Squares.below(squared, cutoff);
    }
    return count;
  }

  /**
   * Pushes the atom, and with half lists its partners too, by the {@link #strength} of each pair.
   */
  void push(int centre, int count) {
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
      int j = 3 * atom[k];
      double px = (x - position[j]) * strength[k];
      double pz = (z - position[j + 2]) * strength[k];
      double py = (y - position[j + 1]) * strength[k];
      fx += px;
      fy += py;
      fz += pz;
      if (mutual) {
        force[4 * atom[k]] -= px;
        force[4 * atom[k] + 2] -= pz;
        force[4 * atom[k] + 1] -= py;
      }
    }
    force[4 * centre] += fx;
    force[4 * centre + 1] += fy;
    force[4 * centre + 2] += fz;
  }
}
