package jmpi.internal.collective;

import jmpi.Data;
import jmpi.Datatype;

/** Memory for the calls on single values, so that they allocate nothing. */
final class Cells {
  static final int IN = 0;
  static final int OUT = 1;

  /** The cell that holds the value, and the one for the result. */
  record Pair(Data in, Data out) {
    Pair(Data both) {
      this(both.slice(IN, 1), both.slice(OUT, 1));
    }
  }

  final int[] ints = new int[2];
  final long[] longs = new long[2];
  final double[] doubles = new double[2];
  final byte[] booleans = new byte[2];

  private final Pair intPair = new Pair(Data.of(ints));
  private final Pair longPair = new Pair(Data.of(longs));
  private final Pair doublePair = new Pair(Data.of(doubles));
  private final Pair booleanPair = new Pair(Data.of(booleans).as(Datatype.BOOLEAN, 2));

  Pair of(int value) {
    ints[IN] = value;
    return intPair;
  }

  Pair of(long value) {
    longs[IN] = value;
    return longPair;
  }

  Pair of(double value) {
    doubles[IN] = value;
    return doublePair;
  }

  Pair of(boolean value) {
    booleans[IN] = value ? (byte) 1 : 0;
    return booleanPair;
  }
}
