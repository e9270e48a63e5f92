package jmpi.miniapps.minimd;

import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.Run;

/**
 * How the system is laid over the ranks and their memory.
 *
 * @param atoms the atoms of all ranks
 * @param bins the bins along each side of the box
 */
@SuppressWarnings("ArrayRecordComponent") // Only read, and never compared.
record Layout(Domain domain, long atoms, int[] bins) {
  /** The most atoms and ghosts, or bins, that one rank's arrays can hold. */
  private static final int MOST_PER_RANK = 500_000_000;

  /** Position, force, a copy in the bins, two sums for EAM, and indices; with room to grow. */
  private static final int BYTES_PER_ATOM_OR_GHOST = 112;

  private static final int MORE_BYTES_PER_ATOM = 34;
  private static final int MORE_BYTES_PER_GHOST = 40;
  private static final double BYTES_PER_PAIR = 5.5;

  /** With the distance that EAM keeps. */
  private static final double BYTES_PER_EAM_PAIR = 3 * BYTES_PER_PAIR;

  private static final int BYTES_PER_BIN = 8;

  /** How many times the lists may reach round the box. */
  private static final int MOST_WRAPS = 100;

  /** Collective: plans for atoms of even density, and refuses what a rank cannot hold. */
  static Layout plan(Run run, Settings settings, Start start) {
    double reach = settings.deck().reach();
    double[] sides = start.sides();
    run.check(() -> requireSensible(sides, reach));
    int[] bins = new int[Domain.AXES];
    for (int axis = 0; axis < Domain.AXES; axis++) {
      bins[axis] = settings.bins() > 0 ? settings.bins() : start.bins(axis, reach);
    }
    Domain domain = new Domain(sides, run.world().size(), run.world().rank());
    Layout layout = new Layout(domain, start.count(), bins);
    layout.requireRoom(run, settings);
    return layout;
  }

  private static void requireSensible(double[] sides, double reach) {
    if (!Double.isFinite(sides[0] * sides[1] * sides[2])) {
      throw CommandException.badInput("the box is too large for its volume to be computed");
    }
    for (double side : sides) {
      if (reach > MOST_WRAPS * side) {
        throw CommandException.badInput(
            "the cutoff and skin are over " + MOST_WRAPS + " times a side of the box");
      }
    }
  }

  private void requireRoom(Run run, Settings settings) {
    double reach = settings.deck().reach();
    double own = atomsWithin(0);
    double all = atomsWithin(reach);
    double sphere = density() * 4 / 3 * Math.PI * Math.pow(reach, 3);
    double pairs = own * sphere * (settings.pairing().isMutual() ? 0.5 : 1);
    double binCount = Bins.count(domain, bins, reach);
    String problem = "a system of " + atoms + " atoms";
    run.requireMemory(
        all * BYTES_PER_ATOM_OR_GHOST
            + own * MORE_BYTES_PER_ATOM
            + (all - own) * MORE_BYTES_PER_GHOST
            + pairs * (settings.tables().isPresent() ? BYTES_PER_EAM_PAIR : BYTES_PER_PAIR)
            + binCount * BYTES_PER_BIN,
        problem);
    run.check(
        () -> {
          if (Math.max(all, binCount) > MOST_PER_RANK) {
            throw CommandException.badInput(
                problem + " gives a rank over " + MOST_PER_RANK + " atoms or bins; use more ranks");
          }
        });
  }

  double density() {
    return atoms / domain.volume();
  }

  /** Arrays for this rank's likely share. */
  Atoms allocate(double reach) {
    int own = (int) atomsWithin(0);
    return new Atoms(Atoms.roomFor(own), Atoms.roomFor((int) atomsWithin(reach) - own));
  }

  private double atomsWithin(double margin) {
    return density() * domain.brickVolume(margin);
  }
}
