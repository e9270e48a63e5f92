package jmpi.miniapps.minimd;

/** Where the atoms come from. Its size is known first, so that too large a one can be refused. */
interface Start {
  /** The lengths of the box. */
  double[] sides();

  /** The atoms of all ranks. */
  long count();

  /** The usual number of bins along an axis, for lists of this reach. */
  int bins(int axis, double reach);

  /** Collective: adds the atoms of this rank's brick, and returns the mass of one. */
  double fill(Domain domain, Atoms atoms);
}
