package mpi;

/** Reads and writes elements of {@link MPI#LONG_INT}. */
public final class LongInt extends Struct {
  private final int value = addLong();
  private final int index = addInt();

  LongInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** A long value with its index. */
  public final class Data extends Struct.Data {
    public Data() {}

    public long getValue() {
      return getLong(value);
    }

    public void putValue(long newValue) {
      putLong(value, newValue);
    }

    public int getIndex() {
      return getInt(index);
    }

    public void putIndex(int newIndex) {
      putInt(index, newIndex);
    }
  }
}
