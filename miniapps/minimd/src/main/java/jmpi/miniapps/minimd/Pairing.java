package jmpi.miniapps.minimd;

/** How often a pair of atoms is listed, and so computed. */
enum Pairing {
  /** Twice, once for each atom. */
  FULL,
  /** Once within a rank, and on both ranks if it spans two. */
  HALF,
  /** Once. The force on a ghost is sent back to its owner. */
  HALF_NEWTON;

  /** Whether a pair acts on both its atoms. */
  boolean isMutual() {
    return this != FULL;
  }

  /** The share of a pair's energy that one entry in the list of own pairs stands for. */
  double ownShare() {
    return isMutual() ? 1 : 0.5;
  }

  /** The same, for a pair with a ghost. */
  double ghostShare() {
    return this == HALF_NEWTON ? 1 : 0.5;
  }
}
