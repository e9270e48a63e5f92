package mpi;

/** Reads and writes elements of {@link MPI#FLOAT_INT}. */
public final class FloatInt extends Struct {
  private final int value = addFloat();
  private final int index = addInt();

  FloatInt() {}

  @Override
  protected Data newData() {
    return new Data();
  }

  /** A float value with its index. */
  public final class Data extends Struct.Data {
    public Data() {}

    public float getValue() {
      return getFloat(value);
    }

    public void putValue(float newValue) {
      putFloat(value, newValue);
    }

    public int getIndex() {
      return getInt(index);
    }

    public void putIndex(int newIndex) {
      putInt(index, newIndex);
    }
  }
}
