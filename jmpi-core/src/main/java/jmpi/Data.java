package jmpi;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;

/**
 * A view of elements in an array, a buffer or a memory segment: MPI's buffer, count and datatype in
 * one. A view copies nothing and is immutable, so a loop can make it once and reuse it.
 */
public sealed interface Data permits View {
  /** No elements: the payload of a signal, or a buffer that this rank does not use. */
  static Data empty() {
    return View.EMPTY;
  }

  /** A whole array. */
  static Data of(byte[] array) {
    return of(array, 0, array.length);
  }

  /** {@code count} elements from index {@code offset}. */
  static Data of(byte[] array, int offset, int count) {
    return View.ofArray(array, array.length, Primitive.BYTE, offset, count);
  }

  /** A whole array. */
  static Data of(boolean[] array) {
    return of(array, 0, array.length);
  }

  /** {@code count} elements from index {@code offset}. */
  static Data of(boolean[] array, int offset, int count) {
    return View.ofBooleans(array, offset, count);
  }

  /** A whole array. */
  static Data of(char[] array) {
    return of(array, 0, array.length);
  }

  /** {@code count} elements from index {@code offset}. */
  static Data of(char[] array, int offset, int count) {
    return View.ofArray(array, array.length, Primitive.CHAR, offset, count);
  }

  /** A whole array. */
  static Data of(short[] array) {
    return of(array, 0, array.length);
  }

  /** {@code count} elements from index {@code offset}. */
  static Data of(short[] array, int offset, int count) {
    return View.ofArray(array, array.length, Primitive.SHORT, offset, count);
  }

  /** A whole array. */
  static Data of(int[] array) {
    return of(array, 0, array.length);
  }

  /** {@code count} elements from index {@code offset}. */
  static Data of(int[] array, int offset, int count) {
    return View.ofArray(array, array.length, Primitive.INT, offset, count);
  }

  /** A whole array. */
  static Data of(long[] array) {
    return of(array, 0, array.length);
  }

  /** {@code count} elements from index {@code offset}. */
  static Data of(long[] array, int offset, int count) {
    return View.ofArray(array, array.length, Primitive.LONG, offset, count);
  }

  /** A whole array. */
  static Data of(float[] array) {
    return of(array, 0, array.length);
  }

  /** {@code count} elements from index {@code offset}. */
  static Data of(float[] array, int offset, int count) {
    return View.ofArray(array, array.length, Primitive.FLOAT, offset, count);
  }

  /** A whole array. */
  static Data of(double[] array) {
    return of(array, 0, array.length);
  }

  /** {@code count} elements from index {@code offset}. */
  static Data of(double[] array, int offset, int count) {
    return View.ofArray(array, array.length, Primitive.DOUBLE, offset, count);
  }

  /**
   * All elements of a matrix, row after row. Rows may differ in length, but none may be null or
   * occur twice. The view keeps the rows that the matrix has now, so make a new one after you
   * replace a row.
   */
  static Data of(double[][] rows) {
    return View.ofRows(rows);
  }

  /** As {@link #of(double[][])}. */
  static Data of(float[][] rows) {
    return View.ofRows(rows);
  }

  /** As {@link #of(double[][])}. */
  static Data of(long[][] rows) {
    return View.ofRows(rows);
  }

  /** As {@link #of(double[][])}. */
  static Data of(int[][] rows) {
    return View.ofRows(rows);
  }

  /** As {@link #of(double[][])}. */
  static Data of(short[][] rows) {
    return View.ofRows(rows);
  }

  /** As {@link #of(double[][])}. */
  static Data of(char[][] rows) {
    return View.ofRows(rows);
  }

  /** As {@link #of(double[][])}. */
  static Data of(byte[][] rows) {
    return View.ofRows(rows);
  }

  /** As {@link #of(double[][])}. */
  static Data of(boolean[][] rows) {
    return View.ofRows(rows);
  }

  /** As {@link #of(double[][])}, for three or more dimensions, such as an {@code int[][][]}. */
  static Data of(Object[][] nested) {
    return View.ofRows(nested);
  }

  /**
   * A buffer's elements from its position to its limit, as they are now; neither ever moves. A
   * typed buffer may have either byte order. A {@code ByteBuffer} is plain bytes.
   */
  static Data of(Buffer buffer) {
    return View.ofBuffer(buffer);
  }

  /** A segment's bytes. */
  static Data of(MemorySegment segment) {
    return of(segment, Datatype.BYTE);
  }

  /**
   * A segment as elements of a type, in native byte order. Memory of a confined arena passes
   * through a copy on the heap, since other threads may move the message, except in blocking calls
   * under {@code jmpirun}. That of any other arena does not.
   */
  static Data of(MemorySegment segment, Datatype type) {
    return View.ofSegment(segment, type);
  }

  /** The number of elements. */
  long count();

  /** The type of each element. */
  Datatype type();

  /** The bytes that the elements take in a message. */
  long byteSize();

  /** {@code count} of these elements, from the one at {@code offset}. */
  Data slice(long offset, long count);

  /**
   * These bytes, from their start, as {@code count} elements of another type, which must all lie
   * within them. The gaps of this view's own type are left out first, as in a message.
   */
  Data as(Datatype type, long count);

  /**
   * As {@link #as(Datatype, long)}, with the first element's address {@code byteOffset} into these
   * bytes. A type with negative offsets may reach back from there.
   */
  Data as(Datatype type, long byteOffset, long count);

  /** Copies these elements to the start of another view, as a message would. */
  void copyTo(Data target);

  /**
   * {@code MPI_Pack}: copies these elements to a byte position of {@code packed}, and gives the
   * position after.
   */
  long pack(Data packed, long position);

  /**
   * {@code MPI_Unpack}: fills these elements from a byte position of {@code packed}, and gives the
   * position after.
   */
  long unpack(Data packed, long position);
}
