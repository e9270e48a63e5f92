package jmpi.miniapps.minimd;

import java.util.Arrays;

/** Each atom's partners, kept in blocks of atoms so that the list grows without a large copy. */
final class PairList {
  static final int BLOCK = 256;

  /**
   * A kernel may read this many partners too far. It finds 0, or what was once an atom's number.
   */
  private static final int PADDING = 3;

  /** Finds an atom's partners. */
  interface Search {
    void run(int atom, Bins.Found found);
  }

  /** Works on the pairs of an atom with {@code partners[from]} up to {@code partners[to]}. */
  interface Kernel {
    void apply(int atom, int[] partners, int from, int to);

    /** Ends a block, whose atoms' partners follow each other: does any work that was put off. */
    default void finish(int[] partners) {}
  }

  private static final class Block {
    final int[] first = new int[BLOCK + 1];
    int[] partners = new int[0];
    int atoms;
  }

  private final Bins.Found found = new Bins.Found();
  private Block[] blocks = new Block[0];
  private int blockCount;
  private long pairs;

  void rebuild(int atoms, Search search) {
    blockCount = Math.ceilDiv(atoms, BLOCK);
    int existing = blocks.length;
    if (existing < blockCount) {
      blocks = Arrays.copyOf(blocks, blockCount);
      for (int b = existing; b < blockCount; b++) {
        blocks[b] = new Block();
      }
    }
    pairs = 0;
    for (int b = 0; b < blockCount; b++) {
      fill(blocks[b], b * BLOCK, Math.min(BLOCK, atoms - b * BLOCK), search);
    }
  }

  private void fill(Block block, int firstAtom, int atoms, Search search) {
    found.size = 0;
    for (int i = 0; i < atoms; i++) {
      search.run(firstAtom + i, found);
      block.first[i + 1] = found.size;
    }
    if (block.partners.length < found.size + PADDING) {
      block.partners = new int[found.size + found.size / 4 + PADDING];
    }
    System.arraycopy(found.atoms, 0, block.partners, 0, found.size);
    block.atoms = atoms;
    pairs += found.size;
  }

  long pairs() {
    return pairs;
  }

  void forEach(Kernel kernel) {
    forEach(kernel, 0, blockCount);
  }

  private void forEach(Kernel kernel, int fromBlock, int toBlock) {
    for (int b = fromBlock; b < toBlock; b++) {
      Block block = blocks[b];
      for (int i = 0; i < block.atoms; i++) {
        if (block.first[i] < block.first[i + 1]) {
          kernel.apply(b * BLOCK + i, block.partners, block.first[i], block.first[i + 1]);
        }
      }
      kernel.finish(block.partners);
    }
  }

  /** A pass over the list that can be made in parts, between the stages of a transfer. */
  final class Sweep implements Runnable {
    /** Three stages out and three back are the usual. */
    private static final int PARTS = 6;

    private final Kernel kernel;
    private int next;

    Sweep(Kernel kernel) {
      this.kernel = kernel;
    }

    /** Does a part, if one is left. */
    @Override
    public void run() {
      int from = next;
      next = Math.min(blockCount, from + Math.ceilDiv(blockCount, PARTS));
      forEach(kernel, from, next);
    }

    /** Does the rest, and is ready for the next pass. */
    void finish() {
      forEach(kernel, next, blockCount);
      next = 0;
    }
  }
}
