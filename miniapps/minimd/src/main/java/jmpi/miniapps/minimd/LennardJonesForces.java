package jmpi.miniapps.minimd;

/**
 * Lennard-Jones forces, for a batch of atoms at a time. The pairs' separations are gathered into
 * rows, one long loop turns those into forces, and the forces are then added to their atoms. The
 * JIT turns the middle loop, which has the division, into vector instructions.
 */
final class LennardJonesForces implements PairList.Kernel {
  /** Long beside the scalar ends of a vector loop, and short enough for the first-level cache. */
  private static final int BATCH_PAIRS = 512;

  private final Atoms atoms;
  private final boolean mutual;
  private final double squaredCutoff;
  private final double halfRepulsion;
  private final double halfAttraction;

  /** The atoms of the batch, and where each one's pairs end in the rows. */
  private final int[] centres = new int[PairList.BLOCK];

  private final int[] ends = new int[PairList.BLOCK];
  private int centreCount;
  private int pairs;

  /** Where the batch starts in its list. */
  private int first;

  private double[] xs = new double[2 * BATCH_PAIRS];
  private double[] ys = new double[xs.length];
  private double[] zs = new double[xs.length];

  /** The force is (repulsion / r^12 - attraction / r^6) / r. */
  LennardJonesForces(
      Atoms atoms, Pairing pairing, double cutoff, double repulsion, double attraction) {
    this.atoms = atoms;
    mutual = pairing.isMutual();
    squaredCutoff = cutoff * cutoff;
    halfRepulsion = repulsion / 2;
    halfAttraction = attraction / 2;
  }

  @Override
  public void apply(int atom, int[] partners, int from, int to) {
    if (pairs + to - from > BATCH_PAIRS) {
      finish(partners);
      makeRoom(to - from);
    }
    first = from - pairs;
    gather(atom, partners, pairs, pairs + to - from);
    pairs += to - from;
    centres[centreCount] = atom;
    ends[centreCount++] = pairs;
  }

  @Override
  public void finish(int[] partners) {
    turnSeparationsIntoForces();
    for (int i = 0, from = 0; i < centreCount; from = ends[i++]) {
      push(centres[i], partners, from, ends[i]);
    }
    centreCount = 0;
    pairs = 0;
  }

  private void makeRoom(int count) {
    if (xs.length < count) {
      xs = new double[2 * count];
      ys = new double[xs.length];
      zs = new double[xs.length];
    }
  }

  private void gather(int atom, int[] partners, int from, int to) {
    double[] position = atoms.position;
    double[] dx = xs;
    double[] dy = ys;
    double[] dz = zs;
    double x = position[3 * atom];
    double y = position[3 * atom + 1];
    double z = position[3 * atom + 2];
    int offset = first;
    for (int k = from; k < to; k++) {
      int at = 3 * partners[offset + k];
      // Both ends first, so that the JIT drops the range check of the middle.
      double px = position[at];
      double pz = position[at + 2];
      double py = position[at + 1];
      dx[k] = x - px;
      dy[k] = y - py;
      dz[k] = z - pz;
    }
  }

  private void turnSeparationsIntoForces() {
    double[] dx = xs;
    double[] dy = ys;
    double[] dz = zs;
    int count = pairs;
    for (int k = 0; k < count; k++) {
      double x = dx[k];
      double y = dy[k];
      double z = dz[k];
      double square = x * x + y * y + z * z;
      double inverse2 = 1 / square;
      double inverse4 = inverse2 * inverse2;
      // A branch would keep the loop scalar. The side and its size add up to 2 within the cutoff.
      double side = Math.signum(squaredCutoff - square);
      double strength =
          (halfRepulsion * inverse2 * inverse4 - halfAttraction)
              * (inverse4 * inverse4)
              * (side + Math.abs(side));
      dx[k] = x * strength;
      dy[k] = y * strength;
      dz[k] = z * strength;
    }
  }

  private void push(int atom, int[] partners, int from, int to) {
    double[] force = atoms.force;
    double[] fx = xs;
    double[] fy = ys;
    double[] fz = zs;
    double x = 0;
    double y = 0;
    double z = 0;
    int offset = first;
    for (int k = from; k < to; k++) {
      double px = fx[k];
      double py = fy[k];
      double pz = fz[k];
      x += px;
      y += py;
      z += pz;
      if (mutual) {
        int at = 4 * partners[offset + k];
        double oldX = force[at];
        double oldZ = force[at + 2];
        double oldY = force[at + 1];
        force[at] = oldX - px;
        force[at + 1] = oldY - py;
        force[at + 2] = oldZ - pz;
      }
    }
    force[4 * atom] += x;
    force[4 * atom + 1] += y;
    force[4 * atom + 2] += z;
  }
}
