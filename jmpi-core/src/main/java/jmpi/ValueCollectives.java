package jmpi;

import static jmpi.internal.reduction.UserOperator.promoted;

import jmpi.internal.collective.ArrayCalls;
import jmpi.internal.collective.NarrowValues;
import org.jspecify.annotations.Nullable;

/**
 * The collectives on one value for each rank, for all eight primitive types.
 *
 * <p>Broadcasts, reductions and scans promote a value as Java's arithmetic does, so that ranks may
 * pass a variable here and a literal there. A {@code byte}, {@code short} or {@code char} is
 * combined as an {@code int}, and a result that its type cannot hold is an error. A {@code float}
 * is combined as a {@code double}, and rounded once at the end.
 */
public sealed interface ValueCollectives permits Collectives {
  /** {@code MPI_Bcast}: returns the root's value. The other ranks' values are ignored. */
  double broadcast(double value, int root);

  /** As {@link #broadcast(double, int)}. */
  default float broadcast(float value, int root) {
    return (float) broadcast((double) value, root);
  }

  /** As {@link #broadcast(double, int)}. */
  long broadcast(long value, int root);

  /** As {@link #broadcast(double, int)}. */
  int broadcast(int value, int root);

  /** As {@link #broadcast(double, int)}. */
  default short broadcast(short value, int root) {
    return NarrowValues.toShort(this, broadcast((int) value, root));
  }

  /** As {@link #broadcast(double, int)}. */
  default char broadcast(char value, int root) {
    return NarrowValues.toChar(this, broadcast((int) value, root));
  }

  /** As {@link #broadcast(double, int)}. */
  default byte broadcast(byte value, int root) {
    return NarrowValues.toByte(this, broadcast((int) value, root));
  }

  /** As {@link #broadcast(double, int)}. */
  boolean broadcast(boolean value, int root);

  /**
   * {@code MPI_Reduce}: returns all ranks' values combined on the root, and 0 or false elsewhere.
   */
  double reduce(double value, Op op, int root);

  /** As {@link #reduce(double, Op, int)}. */
  default float reduce(float value, Op op, int root) {
    return (float) reduce((double) value, promoted(op), root);
  }

  /** As {@link #reduce(double, Op, int)}. */
  long reduce(long value, Op op, int root);

  /** As {@link #reduce(double, Op, int)}. */
  int reduce(int value, Op op, int root);

  /** As {@link #reduce(double, Op, int)}. */
  default short reduce(short value, Op op, int root) {
    return NarrowValues.toShort(this, reduce((int) value, promoted(op), root));
  }

  /** As {@link #reduce(double, Op, int)}. */
  default char reduce(char value, Op op, int root) {
    return NarrowValues.toChar(this, reduce((int) value, promoted(op), root));
  }

  /** As {@link #reduce(double, Op, int)}. */
  default byte reduce(byte value, Op op, int root) {
    return NarrowValues.toByte(this, reduce((int) value, promoted(op), root));
  }

  /** As {@link #reduce(double, Op, int)}. */
  boolean reduce(boolean value, Op op, int root);

  /** {@code MPI_Allreduce}: returns all ranks' values combined. */
  double allReduce(double value, Op op);

  /** As {@link #allReduce(double, Op)}. */
  default float allReduce(float value, Op op) {
    return (float) allReduce((double) value, promoted(op));
  }

  /** As {@link #allReduce(double, Op)}. */
  long allReduce(long value, Op op);

  /** As {@link #allReduce(double, Op)}. */
  int allReduce(int value, Op op);

  /** As {@link #allReduce(double, Op)}. */
  default short allReduce(short value, Op op) {
    return NarrowValues.toShort(this, allReduce((int) value, promoted(op)));
  }

  /** As {@link #allReduce(double, Op)}. */
  default char allReduce(char value, Op op) {
    return NarrowValues.toChar(this, allReduce((int) value, promoted(op)));
  }

  /** As {@link #allReduce(double, Op)}. */
  default byte allReduce(byte value, Op op) {
    return NarrowValues.toByte(this, allReduce((int) value, promoted(op)));
  }

  /** As {@link #allReduce(double, Op)}. */
  boolean allReduce(boolean value, Op op);

  /** {@code MPI_Scan}: returns the values of all ranks up to and including this one, combined. */
  double scan(double value, Op op);

  /** As {@link #scan(double, Op)}. */
  default float scan(float value, Op op) {
    return (float) scan((double) value, promoted(op));
  }

  /** As {@link #scan(double, Op)}. */
  long scan(long value, Op op);

  /** As {@link #scan(double, Op)}. */
  int scan(int value, Op op);

  /** As {@link #scan(double, Op)}. */
  default short scan(short value, Op op) {
    return NarrowValues.toShort(this, scan((int) value, promoted(op)));
  }

  /** As {@link #scan(double, Op)}. */
  default char scan(char value, Op op) {
    return NarrowValues.toChar(this, scan((int) value, promoted(op)));
  }

  /** As {@link #scan(double, Op)}. */
  default byte scan(byte value, Op op) {
    return NarrowValues.toByte(this, scan((int) value, promoted(op)));
  }

  /** As {@link #scan(double, Op)}. */
  boolean scan(boolean value, Op op);

  /**
   * {@code MPI_Exscan}: returns the values of all lower ranks combined. Rank 0 gets the identity of
   * a predefined operator, and 0 or false for any other.
   */
  double exclusiveScan(double value, Op op);

  /** As {@link #exclusiveScan(double, Op)}. */
  default float exclusiveScan(float value, Op op) {
    return (float) exclusiveScan((double) value, promoted(op));
  }

  /** As {@link #exclusiveScan(double, Op)}. */
  long exclusiveScan(long value, Op op);

  /** As {@link #exclusiveScan(double, Op)}. */
  int exclusiveScan(int value, Op op);

  /** As {@link #exclusiveScan(double, Op)}. */
  default short exclusiveScan(short value, Op op) {
    return (short) NarrowValues.exclusiveScan(this, value, op, Short.MIN_VALUE, Short.MAX_VALUE);
  }

  /** As {@link #exclusiveScan(double, Op)}. */
  default char exclusiveScan(char value, Op op) {
    return (char)
        NarrowValues.exclusiveScan(this, value, op, Character.MIN_VALUE, Character.MAX_VALUE);
  }

  /** As {@link #exclusiveScan(double, Op)}. */
  default byte exclusiveScan(byte value, Op op) {
    return (byte) NarrowValues.exclusiveScan(this, value, op, Byte.MIN_VALUE, Byte.MAX_VALUE);
  }

  /** As {@link #exclusiveScan(double, Op)}. */
  boolean exclusiveScan(boolean value, Op op);

  /** {@code MPI_Gather}: returns all ranks' values on the root, and an empty array elsewhere. */
  default double[] gather(double value, int root) {
    return ArrayCalls.gather(this, new double[] {value}, root);
  }

  /** As {@link #gather(double, int)}. */
  default float[] gather(float value, int root) {
    return ArrayCalls.gather(this, new float[] {value}, root);
  }

  /** As {@link #gather(double, int)}. */
  default long[] gather(long value, int root) {
    return ArrayCalls.gather(this, new long[] {value}, root);
  }

  /** As {@link #gather(double, int)}. */
  default int[] gather(int value, int root) {
    return ArrayCalls.gather(this, new int[] {value}, root);
  }

  /** As {@link #gather(double, int)}. */
  default short[] gather(short value, int root) {
    return ArrayCalls.gather(this, new short[] {value}, root);
  }

  /** As {@link #gather(double, int)}. */
  default char[] gather(char value, int root) {
    return ArrayCalls.gather(this, new char[] {value}, root);
  }

  /** As {@link #gather(double, int)}. */
  default byte[] gather(byte value, int root) {
    return ArrayCalls.gather(this, new byte[] {value}, root);
  }

  /** As {@link #gather(double, int)}. */
  default boolean[] gather(boolean value, int root) {
    return ArrayCalls.gather(this, new boolean[] {value}, root);
  }

  /** {@code MPI_Allgather}: returns all ranks' values, in rank order. */
  double[] allGather(double value);

  /** As {@link #allGather(double)}. */
  default float[] allGather(float value) {
    return ArrayCalls.allGather(this, new float[] {value});
  }

  /** As {@link #allGather(double)}. */
  long[] allGather(long value);

  /** As {@link #allGather(double)}. */
  int[] allGather(int value);

  /** As {@link #allGather(double)}. */
  default short[] allGather(short value) {
    return ArrayCalls.allGather(this, new short[] {value});
  }

  /** As {@link #allGather(double)}. */
  default char[] allGather(char value) {
    return ArrayCalls.allGather(this, new char[] {value});
  }

  /** As {@link #allGather(double)}. */
  default byte[] allGather(byte value) {
    return ArrayCalls.allGather(this, new byte[] {value});
  }

  /** As {@link #allGather(double)}. */
  default boolean[] allGather(boolean value) {
    return ArrayCalls.allGather(this, new boolean[] {value});
  }

  /**
   * {@code MPI_Scatter}: returns this rank's element of the root's array, which has one for each
   * rank. The other ranks' arrays are ignored, and may be empty or null.
   */
  default double scatter(double @Nullable [] values, int root) {
    return ArrayCalls.scatter(this, values, new double[1], root)[0];
  }

  /** As {@link #scatter(double[], int)}. */
  default float scatter(float @Nullable [] values, int root) {
    return ArrayCalls.scatter(this, values, new float[1], root)[0];
  }

  /** As {@link #scatter(double[], int)}. */
  default long scatter(long @Nullable [] values, int root) {
    return ArrayCalls.scatter(this, values, new long[1], root)[0];
  }

  /** As {@link #scatter(double[], int)}. */
  default int scatter(int @Nullable [] values, int root) {
    return ArrayCalls.scatter(this, values, new int[1], root)[0];
  }

  /** As {@link #scatter(double[], int)}. */
  default short scatter(short @Nullable [] values, int root) {
    return ArrayCalls.scatter(this, values, new short[1], root)[0];
  }

  /** As {@link #scatter(double[], int)}. */
  default char scatter(char @Nullable [] values, int root) {
    return ArrayCalls.scatter(this, values, new char[1], root)[0];
  }

  /** As {@link #scatter(double[], int)}. */
  default byte scatter(byte @Nullable [] values, int root) {
    return ArrayCalls.scatter(this, values, new byte[1], root)[0];
  }

  /** As {@link #scatter(double[], int)}. */
  default boolean scatter(boolean @Nullable [] values, int root) {
    return ArrayCalls.scatter(this, values, new boolean[1], root)[0];
  }
}
