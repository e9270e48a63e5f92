package mpi;

/** Reads and writes elements of {@link MPI#SHORT_INT}. */
public final class ShortInt extends Struct {
  private final int value = addShort();
  private final int index = setOffset(Integer.BYTES).addInt();

  ShortInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** A short value with its index. */
  public final class Data extends Struct.Data {
    public Data() {}

    public short getValue() {
      return getShort(value);
    }

    public void putValue(short newValue) {
      putShort(value, newValue);
    }

    public int getIndex() {
      return getInt(index);
    }

    public void putIndex(int newIndex) {
      putInt(index, newIndex);
    }
  }
}
