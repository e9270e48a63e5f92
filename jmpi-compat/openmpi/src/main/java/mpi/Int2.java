package mpi;

/** Reads and writes elements of {@link MPI#INT2}. */
public final class Int2 extends Struct {
  private final int value = addInt();
  private final int index = addInt();

  Int2() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** An int value with its index. */
  public final class Data extends Struct.Data {
    public Data() {}

    public int getValue() {
      return getInt(value);
    }

    public void putValue(int newValue) {
      putInt(value, newValue);
    }

    public int getIndex() {
      return getInt(index);
    }

    public void putIndex(int newIndex) {
      putInt(index, newIndex);
    }
  }
}
