package jmpi;

import jmpi.internal.comm.ArrayReceives;

/**
 * Blocking messages of one value or of a whole array, for all eight primitive types. They are
 * ordinary messages, so the other side may use a {@link Data} of the same element type.
 */
public sealed interface PrimitiveMessages permits PointToPoint {
  /** {@code MPI_Send} of one value. Its type is the element type of the message. */
  default void send(double value, int destination, int tag) {
    send(new double[] {value}, destination, tag);
  }

  /** As {@link #send(double, int, int)}. */
  default void send(float value, int destination, int tag) {
    send(new float[] {value}, destination, tag);
  }

  /** As {@link #send(double, int, int)}. */
  default void send(long value, int destination, int tag) {
    send(new long[] {value}, destination, tag);
  }

  /** As {@link #send(double, int, int)}. */
  default void send(int value, int destination, int tag) {
    send(new int[] {value}, destination, tag);
  }

  /** As {@link #send(double, int, int)}. */
  default void send(short value, int destination, int tag) {
    send(new short[] {value}, destination, tag);
  }

  /** As {@link #send(double, int, int)}. */
  default void send(char value, int destination, int tag) {
    send(new char[] {value}, destination, tag);
  }

  /** As {@link #send(double, int, int)}. */
  default void send(byte value, int destination, int tag) {
    send(new byte[] {value}, destination, tag);
  }

  /** As {@link #send(double, int, int)}. */
  default void send(boolean value, int destination, int tag) {
    send(new boolean[] {value}, destination, tag);
  }

  /** {@code MPI_Send} of a whole array. */
  default void send(double[] array, int destination, int tag) {
    ((PointToPoint) this).send(Data.of(array), destination, tag);
  }

  /** As {@link #send(double[], int, int)}. */
  default void send(float[] array, int destination, int tag) {
    ((PointToPoint) this).send(Data.of(array), destination, tag);
  }

  /** As {@link #send(double[], int, int)}. */
  default void send(long[] array, int destination, int tag) {
    ((PointToPoint) this).send(Data.of(array), destination, tag);
  }

  /** As {@link #send(double[], int, int)}. */
  default void send(int[] array, int destination, int tag) {
    ((PointToPoint) this).send(Data.of(array), destination, tag);
  }

  /** As {@link #send(double[], int, int)}. */
  default void send(short[] array, int destination, int tag) {
    ((PointToPoint) this).send(Data.of(array), destination, tag);
  }

  /** As {@link #send(double[], int, int)}. */
  default void send(char[] array, int destination, int tag) {
    ((PointToPoint) this).send(Data.of(array), destination, tag);
  }

  /** As {@link #send(double[], int, int)}. */
  default void send(byte[] array, int destination, int tag) {
    ((PointToPoint) this).send(Data.of(array), destination, tag);
  }

  /** As {@link #send(double[], int, int)}. */
  default void send(boolean[] array, int destination, int tag) {
    ((PointToPoint) this).send(Data.of(array), destination, tag);
  }

  /** {@code MPI_Recv} of a message that holds exactly one value. */
  default double receiveDouble(int source, int tag) {
    return ArrayReceives.one(this, new double[1], source, tag)[0];
  }

  /** As {@link #receiveDouble}. */
  default float receiveFloat(int source, int tag) {
    return ArrayReceives.one(this, new float[1], source, tag)[0];
  }

  /** As {@link #receiveDouble}. */
  default long receiveLong(int source, int tag) {
    return ArrayReceives.one(this, new long[1], source, tag)[0];
  }

  /** As {@link #receiveDouble}. */
  default int receiveInt(int source, int tag) {
    return ArrayReceives.one(this, new int[1], source, tag)[0];
  }

  /** As {@link #receiveDouble}. */
  default short receiveShort(int source, int tag) {
    return ArrayReceives.one(this, new short[1], source, tag)[0];
  }

  /** As {@link #receiveDouble}. */
  default char receiveChar(int source, int tag) {
    return ArrayReceives.one(this, new char[1], source, tag)[0];
  }

  /** As {@link #receiveDouble}. */
  default byte receiveByte(int source, int tag) {
    return ArrayReceives.one(this, new byte[1], source, tag)[0];
  }

  /** As {@link #receiveDouble}. */
  default boolean receiveBoolean(int source, int tag) {
    return ArrayReceives.one(this, new boolean[1], source, tag)[0];
  }

  /** {@code MPI_Recv} into a new array, which is as long as the message. */
  default double[] receiveDoubles(int source, int tag) {
    return ArrayReceives.all(this, double[].class, source, tag);
  }

  /** As {@link #receiveDoubles}. */
  default float[] receiveFloats(int source, int tag) {
    return ArrayReceives.all(this, float[].class, source, tag);
  }

  /** As {@link #receiveDoubles}. */
  default long[] receiveLongs(int source, int tag) {
    return ArrayReceives.all(this, long[].class, source, tag);
  }

  /** As {@link #receiveDoubles}. */
  default int[] receiveInts(int source, int tag) {
    return ArrayReceives.all(this, int[].class, source, tag);
  }

  /** As {@link #receiveDoubles}. */
  default short[] receiveShorts(int source, int tag) {
    return ArrayReceives.all(this, short[].class, source, tag);
  }

  /** As {@link #receiveDoubles}. */
  default char[] receiveChars(int source, int tag) {
    return ArrayReceives.all(this, char[].class, source, tag);
  }

  /** As {@link #receiveDoubles}. */
  default byte[] receiveBytes(int source, int tag) {
    return ArrayReceives.all(this, byte[].class, source, tag);
  }

  /** As {@link #receiveDoubles}. */
  default boolean[] receiveBooleans(int source, int tag) {
    return ArrayReceives.all(this, boolean[].class, source, tag);
  }
}
