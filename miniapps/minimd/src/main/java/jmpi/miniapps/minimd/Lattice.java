package jmpi.miniapps.minimd;

import jmpi.Communicator;
import jmpi.Data;
import jmpi.Op;

/**
 * A face-centred cubic crystal with random velocities. Each atom's place in the crystal seeds its
 * velocity, so the start is the same on any number of ranks.
 */
final class Lattice implements Start {
  private static final int ATOMS_PER_CELL = 4;

  /** Park and Miller's minimal standard generator. */
  private static final long MULTIPLIER = 16807;

  private static final long MODULUS = Integer.MAX_VALUE;

  /** Neighbours' seeds are alike, so only each sixth number is used. */
  private static final int DRAWS = 6;

  private final Communicator world;
  private final Deck deck;
  private final double mass;
  private final double cellSide;
  private final double[] state = new double[6];

  Lattice(Communicator world, Deck deck, double mass) {
    this.world = world;
    this.deck = deck;
    this.mass = mass;
    cellSide = Math.pow(ATOMS_PER_CELL / deck.density(), 1.0 / 3);
  }

  @Override
  public double[] sides() {
    Deck.Cells cells = deck.cells();
    return new double[] {cells.x() * cellSide, cells.y() * cellSide, cells.z() * cellSide};
  }

  @Override
  public long count() {
    return (long) ATOMS_PER_CELL * deck.cells().x() * deck.cells().y() * deck.cells().z();
  }

  @Override
  public int bins(int axis, double reach) {
    return Math.max(1, 5 * deck.cells().along(axis) / 6);
  }

  @Override
  public double fill(Domain domain, Atoms atoms) {
    // Sites are counted in half cells, and those whose three counts have an even sum hold atoms.
    int[] first = new int[Domain.AXES];
    int[] end = new int[Domain.AXES];
    for (int axis = 0; axis < Domain.AXES; axis++) {
      first[axis] = firstSiteFrom(domain.low(axis));
      end[axis] = Math.min(firstSiteFrom(domain.high(axis)), 2 * deck.cells().along(axis));
    }
    for (int k = first[2]; k < end[2]; k++) {
      for (int j = first[1]; j < end[1]; j++) {
        for (int i = first[0] + (first[0] + j + k) % 2; i < end[0]; i += 2) {
          addAtom(atoms, i, j, k);
        }
      }
    }
    stopDrift(atoms);
    heat(atoms);
    return mass;
  }

  private int firstSiteFrom(double coordinate) {
    int site = Math.max(0, (int) (2 * coordinate / cellSide) - 1);
    while (site * cellSide / 2 < coordinate) {
      site++;
    }
    return site;
  }

  private void addAtom(Atoms atoms, int i, int j, int k) {
    state[0] = i * cellSide / 2;
    state[1] = j * cellSide / 2;
    state[2] = k * cellSide / 2;
    long site = (2L * k * deck.cells().y() + j) * 2 * deck.cells().x() + i;
    long random = site % (MODULUS - 1) + 1;
    for (int axis = 0; axis < Domain.AXES; axis++) {
      for (int draw = 0; draw < DRAWS; draw++) {
        random = random * MULTIPLIER % MODULUS;
      }
      state[3 + axis] = (double) random / MODULUS;
    }
    atoms.add(state, 0);
  }

  private void stopDrift(Atoms atoms) {
    double[] sum = new double[Domain.AXES];
    for (int i = 0; i < 3 * atoms.own; i++) {
      sum[i % 3] += atoms.velocity[i];
    }
    world.allReduce(Data.of(sum), Op.SUM);
    double count = (double) count();
    for (int i = 0; i < 3 * atoms.own; i++) {
      atoms.velocity[i] -= sum[i % 3] / count;
    }
  }

  private void heat(Atoms atoms) {
    double squares = world.allReduce(atoms.sumOfSquaredSpeeds(), Op.SUM);
    double now = Thermo.temperature(deck.units(), mass * squares, count());
    double factor = Math.sqrt(deck.temperature() / now);
    for (int i = 0; i < 3 * atoms.own; i++) {
      atoms.velocity[i] *= factor;
    }
  }
}
