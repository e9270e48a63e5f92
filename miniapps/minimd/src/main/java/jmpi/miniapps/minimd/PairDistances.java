package jmpi.miniapps.minimd;

import java.util.Arrays;

/**
 * The distances of one list's pairs within the cutoff, kept from a step's first pass for its
 * second. They lie in blocks like the list's, at the same places as the partners.
 */
final class PairDistances {
  /** For each atom, how many of its partners are within the cutoff. */
  int[] count = new int[0];

  private double[][] blocks = new double[0][];

  void makeRoom(int atoms) {
    if (count.length < atoms) {
      count = new int[Atoms.roomFor(atoms)];
      blocks = new double[Math.ceilDiv(count.length, PairList.BLOCK)][];
      Arrays.fill(blocks, new double[0]);
    }
  }

  /** The block that goes with an atom's partners. */
  double[] beside(int atom, int[] partners) {
    int block = atom / PairList.BLOCK;
    if (blocks[block].length < partners.length) {
      blocks[block] = new double[partners.length];
    }
    return blocks[block];
  }
}
