package jmpi.miniapps.minixyce;

/** Where an unknown lives, packed in a {@code long}: a rank, and an index in its vectors. */
final class Address {
  /** The ground, whose voltage is 0 and which has no equation. */
  static final long NOWHERE = -1;

  private Address() {}

  static long of(int rank, int index) {
    return (long) rank << Integer.SIZE | index;
  }

  /** Negative for {@link #NOWHERE}. */
  static int rank(long address) {
    return (int) (address >> Integer.SIZE);
  }

  static int index(long address) {
    return (int) address;
  }
}
