package mpjbuf;

import java.lang.reflect.Array;
import java.util.Arrays;

/** {@link Buffer}'s six ways to move elements, for each kind of array that programs link to. */
abstract class ArrayOverloads {
  ArrayOverloads() {}

  /** Adds elements to the section that is being written. */
  abstract void put(Object array, int offset, int count) throws BufferException;

  /** Takes the next elements of the section that is being read. */
  abstract void take(Object array, int offset, int count) throws BufferException;

  private void putAt(Object array, int[] indices) throws BufferException {
    Object row = Array.newInstance(array.getClass().getComponentType(), indices.length);
    for (int i = 0; i < indices.length; i++) {
      System.arraycopy(array, indices[i], row, i, 1);
    }
    put(row, 0, indices.length);
  }

  private void takeAt(Object array, int[] indices) throws BufferException {
    Object row = Array.newInstance(array.getClass().getComponentType(), indices.length);
    take(row, 0, indices.length);
    for (int i = 0; i < indices.length; i++) {
      System.arraycopy(row, i, array, indices[i], 1);
    }
  }

  private static int[] listed(int count, int first, int[] indices) {
    return Arrays.stream(indices, first, first + count).toArray();
  }

  /** The indices of a block, with the last dimension running fastest. */
  private static int[] strided(int offset, int rank, int extents, int strides, int[] shape) {
    int[] indices = {offset};
    for (int dimension = 0; dimension < rank; dimension++) {
      int extent = shape[extents + dimension];
      int stride = shape[strides + dimension];
      int[] outer = indices;
      indices = new int[Math.multiplyExact(outer.length, extent)];
      Arrays.setAll(indices, i -> outer[i / extent] + i % extent * stride);
    }
    return indices;
  }

  /** Adds elements in a row to the section. */
  public void write(byte[] array, int offset, int count) throws BufferException {
    put(array, offset, count);
  }

  public void write(char[] array, int offset, int count) throws BufferException {
    put(array, offset, count);
  }

  public void write(short[] array, int offset, int count) throws BufferException {
    put(array, offset, count);
  }

  public void write(boolean[] array, int offset, int count) throws BufferException {
    put(array, offset, count);
  }

  public void write(int[] array, int offset, int count) throws BufferException {
    put(array, offset, count);
  }

  public void write(long[] array, int offset, int count) throws BufferException {
    put(array, offset, count);
  }

  public void write(float[] array, int offset, int count) throws BufferException {
    put(array, offset, count);
  }

  public void write(double[] array, int offset, int count) throws BufferException {
    put(array, offset, count);
  }

  public void write(Object[] array, int offset, int count) throws BufferException {
    put(array, offset, count);
  }

  /** Takes the section's next elements. */
  public void read(byte[] array, int offset, int count) throws BufferException {
    take(array, offset, count);
  }

  public void read(char[] array, int offset, int count) throws BufferException {
    take(array, offset, count);
  }

  public void read(short[] array, int offset, int count) throws BufferException {
    take(array, offset, count);
  }

  public void read(boolean[] array, int offset, int count) throws BufferException {
    take(array, offset, count);
  }

  public void read(int[] array, int offset, int count) throws BufferException {
    take(array, offset, count);
  }

  public void read(long[] array, int offset, int count) throws BufferException {
    take(array, offset, count);
  }

  public void read(float[] array, int offset, int count) throws BufferException {
    take(array, offset, count);
  }

  public void read(double[] array, int offset, int count) throws BufferException {
    take(array, offset, count);
  }

  public void read(Object[] array, int offset, int count) throws BufferException {
    take(array, offset, count);
  }

  /** Adds the elements at {@code count} indices, from {@code indices[first]} on. */
  public void gather(byte[] array, int count, int first, int[] indices) throws BufferException {
    putAt(array, listed(count, first, indices));
  }

  public void gather(char[] array, int count, int first, int[] indices) throws BufferException {
    putAt(array, listed(count, first, indices));
  }

  public void gather(short[] array, int count, int first, int[] indices) throws BufferException {
    putAt(array, listed(count, first, indices));
  }

  public void gather(boolean[] array, int count, int first, int[] indices) throws BufferException {
    putAt(array, listed(count, first, indices));
  }

  public void gather(int[] array, int count, int first, int[] indices) throws BufferException {
    putAt(array, listed(count, first, indices));
  }

  public void gather(long[] array, int count, int first, int[] indices) throws BufferException {
    putAt(array, listed(count, first, indices));
  }

  public void gather(float[] array, int count, int first, int[] indices) throws BufferException {
    putAt(array, listed(count, first, indices));
  }

  public void gather(double[] array, int count, int first, int[] indices) throws BufferException {
    putAt(array, listed(count, first, indices));
  }

  public void gather(Object[] array, int count, int first, int[] indices) throws BufferException {
    putAt(array, listed(count, first, indices));
  }

  /** Takes the section's next elements to such indices. */
  public void scatter(byte[] array, int count, int first, int[] indices) throws BufferException {
    takeAt(array, listed(count, first, indices));
  }

  public void scatter(char[] array, int count, int first, int[] indices) throws BufferException {
    takeAt(array, listed(count, first, indices));
  }

  public void scatter(short[] array, int count, int first, int[] indices) throws BufferException {
    takeAt(array, listed(count, first, indices));
  }

  public void scatter(boolean[] array, int count, int first, int[] indices) throws BufferException {
    takeAt(array, listed(count, first, indices));
  }

  public void scatter(int[] array, int count, int first, int[] indices) throws BufferException {
    takeAt(array, listed(count, first, indices));
  }

  public void scatter(long[] array, int count, int first, int[] indices) throws BufferException {
    takeAt(array, listed(count, first, indices));
  }

  public void scatter(float[] array, int count, int first, int[] indices) throws BufferException {
    takeAt(array, listed(count, first, indices));
  }

  public void scatter(double[] array, int count, int first, int[] indices) throws BufferException {
    takeAt(array, listed(count, first, indices));
  }

  public void scatter(Object[] array, int count, int first, int[] indices) throws BufferException {
    takeAt(array, listed(count, first, indices));
  }

  /**
   * Adds a block of {@code rank} dimensions, whose extents and strides start at those indices of
   * {@code shape}.
   */
  public void strGather(byte[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    putAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strGather(char[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    putAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strGather(short[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    putAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strGather(
      boolean[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    putAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strGather(int[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    putAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strGather(long[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    putAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strGather(float[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    putAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strGather(double[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    putAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strGather(Object[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    putAt(array, strided(offset, rank, extents, strides, shape));
  }

  /** Takes the section's next elements to such a block. */
  public void strScatter(byte[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    takeAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strScatter(char[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    takeAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strScatter(short[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    takeAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strScatter(
      boolean[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    takeAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strScatter(int[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    takeAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strScatter(long[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    takeAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strScatter(float[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    takeAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strScatter(
      double[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    takeAt(array, strided(offset, rank, extents, strides, shape));
  }

  public void strScatter(
      Object[] array, int offset, int rank, int extents, int strides, int[] shape)
      throws BufferException {
    takeAt(array, strided(offset, rank, extents, strides, shape));
  }
}
