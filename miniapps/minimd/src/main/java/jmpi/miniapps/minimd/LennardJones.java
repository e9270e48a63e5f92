package jmpi.miniapps.minimd;

/** The pair energy 4 epsilon ((sigma / r)^12 - (sigma / r)^6), cut off and not shifted. */
final class LennardJones implements Potential {
  private final Atoms atoms;
  private final Neighbours neighbours;
  private final boolean mutual;
  private final long cutoff;

  /** The force is (repulsion / r^12 - attraction / r^6) / r. */
  private final double repulsion;

  private final double attraction;
  private final PairList.Kernel forces = this::addForces;
  private final PairList.Sweep ownForces;
  private Ghosts.Transfer sendPositions = Ghosts.Transfer.NONE;
  private Ghosts.Transfer returnForces = Ghosts.Transfer.NONE;

  LennardJones(Deck deck, Atoms atoms, Neighbours neighbours) {
    this.atoms = atoms;
    this.neighbours = neighbours;
    mutual = neighbours.pairing().isMutual();
    cutoff = Squares.limit(deck.cutoff());
    repulsion = 48 * deck.epsilon() * Math.pow(deck.sigma(), 12);
    attraction = 24 * deck.epsilon() * Math.pow(deck.sigma(), 6);
    ownForces = neighbours.own().new Sweep(forces);
  }

  @Override
  public void connect(Ghosts ghosts) {
    sendPositions = ghosts.outward(atoms.position, 3);
    returnForces = ghosts.inward(atoms.force, 3);
  }

  @Override
  public void computeForces() {
    atoms.clearForces();
    sendPositions.run(ownForces);
    neighbours.withGhosts().forEach(forces);
    returnForces.run(ownForces);
    ownForces.finish();
  }

  private void addForces(int atom, int[] partners, int from, int to) {
    double[] position = atoms.position;
    double[] force = atoms.force;
    int i = 3 * atom;
    double x = position[i];
    double y = position[i + 1];
    double z = position[i + 2];
    double fx = 0;
    double fy = 0;
    double fz = 0;
    for (int k = from; k < to; k++) {
      int j = 3 * partners[k];
      double dx = x - position[j];
      double dz = z - position[j + 2];
      double dy = y - position[j + 1];
      double inverse2 = Squares.inverseBelow(dx * dx + dy * dy + dz * dz, cutoff);
      double inverse4 = inverse2 * inverse2;
      double perDistance = (repulsion * inverse2 * inverse4 - attraction) * (inverse4 * inverse4);
      fx += dx * perDistance;
      fy += dy * perDistance;
      fz += dz * perDistance;
      if (mutual) {
        force[j] -= dx * perDistance;
        force[j + 2] -= dz * perDistance;
        force[j + 1] -= dy * perDistance;
      }
    }
    force[i] += fx;
    force[i + 1] += fy;
    force[i + 2] += fz;
  }

  @Override
  public void measure(Tally tally) {
    measure(neighbours.own(), neighbours.pairing().ownShare(), tally);
    measure(neighbours.withGhosts(), neighbours.pairing().ghostShare(), tally);
  }

  private void measure(PairList pairs, double share, Tally tally) {
    pairs.forEach(
        (atom, partners, from, to) -> {
          double sum6 = 0;
          double sum12 = 0;
          for (int k = from; k < to; k++) {
            double inverse2 =
                Squares.inverseBelow(atoms.squaredDistance(atom, partners[k]), cutoff);
            double inverse6 = inverse2 * inverse2 * inverse2;
            sum6 += inverse6;
            sum12 += inverse6 * inverse6;
          }
          tally.energy += share * (repulsion * sum12 / 12 - attraction * sum6 / 6);
          tally.virial += share * (repulsion * sum12 - attraction * sum6);
        });
  }
}
