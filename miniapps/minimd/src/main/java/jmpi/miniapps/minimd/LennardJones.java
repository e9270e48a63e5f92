package jmpi.miniapps.minimd;

/** The pair energy 4 epsilon ((sigma / r)^12 - (sigma / r)^6), cut off and not shifted. */
final class LennardJones implements Potential {
  private final Atoms atoms;
  private final Neighbours neighbours;
  private final NearPartners near;

  /** The force is (repulsion / r^12 - attraction / r^6) / r. */
  private final double repulsion;

  private final double attraction;
  private final PairList.Kernel forces;
  private final PairList.Sweep ownForces;
  private Ghosts.Transfer sendPositions = Ghosts.Transfer.NONE;
  private Ghosts.Transfer returnForces = Ghosts.Transfer.NONE;

  /** Only a long run wins back the third of a second that the JIT needs for the Vector API. */
  LennardJones(Deck deck, Atoms atoms, Neighbours neighbours, boolean longRun) {
    this.atoms = atoms;
    this.neighbours = neighbours;
    near = new NearPartners(atoms, deck.cutoff(), neighbours.pairing());
    repulsion = 48 * deck.epsilon() * Math.pow(deck.sigma(), 12);
    attraction = 24 * deck.epsilon() * Math.pow(deck.sigma(), 6);
    Pairing pairing = neighbours.pairing();
    forces =
        longRun
                && ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
                && VectorLennardJones.suitsProcessor()
            ? new VectorLennardJones(atoms, pairing, deck.cutoff(), repulsion, attraction)
            : new LennardJonesForces(atoms, pairing, deck.cutoff(), repulsion, attraction);
    ownForces = neighbours.own().new Sweep(forces);
  }

  @Override
  public void connect(Ghosts ghosts) {
    sendPositions = ghosts.outward(atoms.position, 3);
    returnForces = ghosts.inward(atoms.force, 4);
  }

  @Override
  public void computeForces() {
    atoms.clearForces();
    sendPositions.run(ownForces);
    neighbours.withGhosts().forEach(forces);
    returnForces.run(ownForces);
    ownForces.finish();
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
          int count = near.find(atom, partners, from, to);
          for (int k = 0; k < count; k++) {
            double inverse2 = 1 / near.square[k];
            double inverse6 = inverse2 * inverse2 * inverse2;
            sum6 += inverse6;
            sum12 += inverse6 * inverse6;
          }
          tally.energy += share * (repulsion * sum12 / 12 - attraction * sum6 / 6);
          tally.virial += share * (repulsion * sum12 - attraction * sum6);
        });
  }
}
