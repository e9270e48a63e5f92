package jmpi.miniapps.minimd;

/**
 * The pairs of atoms within the cutoff and its skin. Those among this rank's own atoms are listed
 * apart from those with a ghost, so that they can be computed while ghosts are on their way.
 */
final class Neighbours {
  private static final int NO_SLOT = -1;

  private final Domain domain;
  private final Atoms atoms;
  private final Pairing pairing;
  private final double reach;
  private final Bins ownBins;
  private final Bins ghostBins;
  private final PairList own = new PairList();
  private final PairList withGhosts = new PairList();

  Neighbours(Domain domain, Atoms atoms, Settings settings, int[] bins) {
    this.domain = domain;
    this.atoms = atoms;
    pairing = settings.pairing();
    reach = settings.deck().reach();
    ownBins = new Bins(domain, bins, reach);
    ghostBins = new Bins(domain, bins, reach);
  }

  PairList own() {
    return own;
  }

  PairList withGhosts() {
    return withGhosts;
  }

  Pairing pairing() {
    return pairing;
  }

  /** Puts the atoms in the order of their bins, so that neighbours are close in memory too. */
  void sortAtoms() {
    binOwnAtoms();
    atoms.reorder(ownBins.order());
  }

  void rebuild(Ghosts ghosts) {
    binOwnAtoms();
    own.rebuild(atoms.own, this::findOwn);
    ghostBins.fill(atoms.position, atoms.own, atoms.all(), ghosts::isPartner);
    withGhosts.rebuild(atoms.own, this::findGhosts);
  }

  private void binOwnAtoms() {
    ownBins.fill(atoms.position, 0, atoms.own, _ -> true);
  }

  /** A half list has a pair under the atom with the lower slot. */
  private void findOwn(int atom, Bins.Found found) {
    int slot = ownBins.slotOf(atom);
    search(ownBins, atom, pairing.isMutual() ? slot + 1 : 0, slot, found);
  }

  private void findGhosts(int atom, Bins.Found found) {
    for (int axis = 0; axis < Domain.AXES; axis++) {
      double coordinate = atoms.position[3 * atom + axis];
      if (!domain.owns(axis, coordinate - reach) || !domain.owns(axis, coordinate + reach)) {
        search(ghostBins, atom, 0, NO_SLOT, found);
        return;
      }
    }
  }

  private void search(Bins bins, int atom, int minSlot, int skip, Bins.Found found) {
    double[] position = atoms.position;
    bins.search(
        position[3 * atom], position[3 * atom + 1], position[3 * atom + 2], minSlot, skip, found);
  }
}
