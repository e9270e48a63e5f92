package mpi;

/** Reads and writes elements of {@link MPI#DOUBLE_INT}. */
public final class DoubleInt extends Struct {
  private final int value = addDouble();
  private final int index = addInt();

  DoubleInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** A double value with its index. */
  public final class Data extends Struct.Data {
    public Data() {}

    public double getValue() {
      return getDouble(value);
    }

    public void putValue(double newValue) {
      putDouble(value, newValue);
    }

    public int getIndex() {
      return getInt(index);
    }

    public void putIndex(int newIndex) {
      putInt(index, newIndex);
    }
  }
}
