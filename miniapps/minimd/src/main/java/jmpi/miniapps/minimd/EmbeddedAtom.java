package jmpi.miniapps.minimd;

import java.util.Arrays;

/**
 * The embedded-atom method: the energy is a pair term, plus for each atom the energy of embedding
 * it in the electron density of its neighbours. So forces take two passes over the pairs, and the
 * slope of each atom's embedding energy goes to its ghosts in between.
 */
final class EmbeddedAtom implements Potential {
  private final Atoms atoms;
  private final Neighbours neighbours;
  private final boolean mutual;
  private final NearPartners near;
  private final Spline embedding;
  private final Spline electrons;

  /** The pair energy times the distance, which is smoother than the energy. */
  private final Spline scaledPair;

  private final Passes own = new Passes();
  private final Passes withGhosts = new Passes();
  private final PairList.Sweep ownDensities;
  private final PairList.Sweep ownForces;
  private Ghosts.Transfer sendPositions = Ghosts.Transfer.NONE;
  private Ghosts.Transfer returnDensities = Ghosts.Transfer.NONE;
  private Ghosts.Transfer sendSlopes = Ghosts.Transfer.NONE;
  private Ghosts.Transfer returnForces = Ghosts.Transfer.NONE;
  private double[] density = new double[0];
  private double[] embeddingSlope = new double[0];

  EmbeddedAtom(Funcfl tables, Atoms atoms, Neighbours neighbours) {
    this.atoms = atoms;
    this.neighbours = neighbours;
    mutual = neighbours.pairing().isMutual();
    near = new NearPartners(atoms, tables.cutoff(), neighbours.pairing());
    embedding = new Spline(tables.embedding(), tables.densityStep());
    electrons = new Spline(tables.density(), tables.distanceStep());
    double[] pair = Arrays.stream(tables.charge()).map(z -> Funcfl.COULOMB * z * z).toArray();
    scaledPair = new Spline(pair, tables.distanceStep());
    ownDensities = neighbours.own().new Sweep(own.densities);
    ownForces = neighbours.own().new Sweep(own.forces);
  }

  @Override
  public void connect(Ghosts ghosts) {
    if (density.length < atoms.all()) {
      density = new double[Atoms.roomFor(atoms.all())];
      embeddingSlope = new double[density.length];
    }
    own.distances.makeRoom(atoms.own);
    withGhosts.distances.makeRoom(atoms.own);
    sendPositions = ghosts.outward(atoms.position, 3);
    returnDensities = ghosts.inward(density, 1);
    sendSlopes = ghosts.outward(embeddingSlope, 1);
    returnForces = ghosts.inward(atoms.force, 4);
  }

  @Override
  public void computeForces() {
    Arrays.fill(density, 0);
    sendPositions.run(ownDensities);
    neighbours.withGhosts().forEach(withGhosts.densities);
    returnDensities.run(ownDensities);
    ownDensities.finish();

    embed();

    atoms.clearForces();
    sendSlopes.run(ownForces);
    neighbours.withGhosts().forEach(withGhosts.forces);
    returnForces.run(ownForces);
    ownForces.finish();
  }

  private void addDensities(PairDistances distances, int atom, int[] partners, int from, int to) {
    int count = near.find(atom, partners, from, to);
    distances.count[atom] = count;
    double[] distance = distances.beside(atom, partners);
    double sum = 0;
    for (int k = 0; k < count; k++) {
      double r = Math.sqrt(near.square[k]);
      distance[from + k] = r;
      int interval = electrons.interval(r);
      double share = electrons.value(interval, electrons.fraction(r, interval));
      sum += share;
      if (mutual) {
        density[partners[from + k]] += share;
      }
    }
    density[atom] += sum;
  }

  private void embed() {
    for (int atom = 0; atom < atoms.own; atom++) {
      int interval = embedding.interval(density[atom]);
      embeddingSlope[atom] = embedding.slope(interval, embedding.fraction(density[atom], interval));
    }
  }

  private void addForces(PairDistances distances, int atom, int[] partners, int from) {
    int count = distances.count[atom];
    double[] distance = distances.beside(atom, partners);
    double slope = embeddingSlope[atom];
    for (int k = 0; k < count; k++) {
      double bothSlopes = slope + embeddingSlope[partners[from + k]];
      near.strength[k] = forceOverDistance(distance[from + k], bothSlopes);
    }
    near.push(atom, partners, from, count);
  }

  /** A pair's distance changes its own energy, and the densities at both its atoms. */
  private double forceOverDistance(double r, double bothSlopes) {
    int interval = electrons.interval(r);
    double t = electrons.fraction(r, interval);
    double inverse = 1 / r;
    double pairSlope =
        (scaledPair.slope(interval, t) - scaledPair.value(interval, t) * inverse) * inverse;
    return -(bothSlopes * electrons.slope(interval, t) + pairSlope) * inverse;
  }

  @Override
  public void measure(Tally tally) {
    for (int atom = 0; atom < atoms.own; atom++) {
      int interval = embedding.interval(density[atom]);
      tally.energy += embedding.value(interval, embedding.fraction(density[atom], interval));
    }
    measure(neighbours.own(), neighbours.pairing().ownShare(), tally);
    measure(neighbours.withGhosts(), neighbours.pairing().ghostShare(), tally);
  }

  private void measure(PairList pairs, double share, Tally tally) {
    pairs.forEach(
        (atom, partners, from, to) -> {
          int count = near.find(atom, partners, from, to);
          for (int k = 0; k < count; k++) {
            double r = Math.sqrt(near.square[k]);
            int interval = scaledPair.interval(r);
            double bothSlopes = embeddingSlope[atom] + embeddingSlope[partners[from + k]];
            tally.energy +=
                share * scaledPair.value(interval, scaledPair.fraction(r, interval)) / r;
            tally.virial += share * near.square[k] * forceOverDistance(r, bothSlopes);
          }
        });
  }

  /** The two passes over one list. */
  private final class Passes {
    final PairDistances distances = new PairDistances();
    final PairList.Kernel densities =
        (atom, partners, from, to) -> addDensities(distances, atom, partners, from, to);
    final PairList.Kernel forces =
        (atom, partners, from, _) -> addForces(distances, atom, partners, from);
  }
}
