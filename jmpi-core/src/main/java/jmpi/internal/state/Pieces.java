package jmpi.internal.state;

/**
 * Stretches of one dimension of the whole array, and where they lie in a local array. Neither their
 * starts nor their ends ever fall from one to the next.
 */
interface Pieces {
  int count();

  long start(int piece);

  long end(int piece);

  /** The local index of a piece's start. */
  int local(int piece);

  /** The first piece that ends beyond a global index, or {@link #count} if none does. */
  default int firstBeyond(long index) {
    int low = 0;
    int high = count();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (end(middle) > index) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** One stretch, at the start of a local array. */
  record Single(long from, int length) implements Pieces {
    @Override
    public int count() {
      return length > 0 ? 1 : 0;
    }

    @Override
    public long start(int piece) {
      return from;
    }

    @Override
    public long end(int piece) {
      return from + length;
    }

    @Override
    public int local(int piece) {
      return 0;
    }
  }
}
