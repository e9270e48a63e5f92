package jmpi.internal.comm;

import java.util.Comparator;
import java.util.stream.IntStream;
import jmpi.Data;
import jmpi.MpiException.Kind;
import jmpi.internal.collective.Collective;
import jmpi.internal.collective.CollectiveCalls;
import jmpi.internal.messaging.Scope;

/** Every rank's colour and key, and the context that it offers should it come first in its part. */
final class Split {
  /** The colour of a rank that joins no part. */
  static final int NO_COLOR = -1;

  private static final int COLOR = 0;
  private static final int KEY = 1;
  private static final int CONTEXT = 2;
  private static final int WORDS = 3;

  private final long[] table;

  /** Collective over the {@code size} ranks that {@code collectives} gathers from. */
  Split(CollectiveCalls collectives, int size, int color, int key, long context) {
    table = new long[size * WORDS];
    Data mine = Data.of(new long[] {color, key, context});
    collectives.startAgreeing(Collective.ALL_GATHER, mine, Data.of(table)).await();
  }

  static void checkColor(Scope scope, int color) {
    if (color < 0) {
      throw scope.error(
          Kind.ARGUMENT, "cannot split by colour " + color + ": it must be 0 or more");
    }
  }

  /** The old ranks of a colour, in their new order. */
  int[] ranksOf(int color) {
    return IntStream.range(0, table.length / WORDS)
        .filter(rank -> table[rank * WORDS + COLOR] == color)
        .boxed()
        .sorted(Comparator.comparingLong(rank -> table[rank * WORDS + KEY]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  long contextOfferedBy(int rank) {
    return table[rank * WORDS + CONTEXT];
  }
}
