package jmpi.internal.state;

/** The blocks of one dimension that fall to one of its parts. */
final class Share {
  private final Cut cut;
  private final long blocks;
  private final long first;
  private final long blockLength;
  private final long stride;

  /** A {@code part} of {@code parts} or more gets nothing. */
  Share(Cut cut, int parts, int part) {
    this.cut = cut;
    if (cut.blockLength() == 0) {
      long longer = cut.length() % parts;
      long base = cut.length() / parts;
      first = Math.min(cut.length(), part * base + Math.min(part, longer));
      blockLength = part >= parts ? 0 : part < longer ? base + 1 : base;
      stride = 0;
      blocks = blockLength > 0 ? 1 : 0;
    } else {
      blockLength = cut.blockLength();
      first = part * blockLength;
      stride = parts * blockLength;
      blocks = part >= parts ? 0 : Math.max(0, Math.ceilDiv(cut.length() - first, stride));
    }
  }

  long ownedCount() {
    return blocks == 0
        ? 0
        : (blocks - 1) * blockLength + blockEnd(blocks - 1) - blockStart(blocks - 1);
  }

  /** An empty block keeps its halos, so that a loop from the halo's width needs no special case. */
  long localLength() {
    long halos = cut.blockLength() == 0 ? 1 : blocks;
    return ownedCount() + halos * (cut.before() + cut.after());
  }

  long globalIndex(int local) {
    return blockStart(local / pitch()) + local % pitch() - cut.before();
  }

  /** The cells whose true values are here: the blocks, and halos beyond the array's ends. */
  Pieces owned() {
    return new Blocks(false);
  }

  /** All cells that are here: the blocks with their halos. */
  Pieces held() {
    return new Blocks(true);
  }

  private long pitch() {
    return cut.before() + blockLength + cut.after();
  }

  private long blockStart(long block) {
    return first + block * stride;
  }

  private long blockEnd(long block) {
    return Math.min(cut.length(), blockStart(block) + blockLength);
  }

  private final class Blocks implements Pieces {
    private final boolean innerHalos;

    Blocks(boolean innerHalos) {
      this.innerHalos = innerHalos;
    }

    @Override
    public int count() {
      return (int) blocks;
    }

    @Override
    public long start(int piece) {
      long start = blockStart(piece);
      return innerHalos || start == 0 ? start - cut.before() : start;
    }

    @Override
    public long end(int piece) {
      long end = blockEnd(piece);
      return innerHalos || end == cut.length() ? end + cut.after() : end;
    }

    @Override
    public int local(int piece) {
      return (int) (piece * pitch() + cut.before() + start(piece) - blockStart(piece));
    }
  }
}
