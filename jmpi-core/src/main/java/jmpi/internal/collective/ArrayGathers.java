package jmpi.internal.collective;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntFunction;
import jmpi.Data;
import jmpi.MpiException.Kind;
import jmpi.PointToPoint;
import jmpi.internal.messaging.Scope;

/** Gathers arrays of any lengths: first the lengths, then the elements. */
final class ArrayGathers {
  private ArrayGathers() {}

  static <A> A allGather(
      CollectiveCalls ranks, Data mine, IntFunction<A> newArray, Function<A, Data> view) {
    return ranks.asOneCall(
        "allGatherVarying",
        mine,
        PointToPoint.NO_RANK,
        plain -> {
          long[] counts = plain.allGather(mine.count());
          A all = newArray.apply(length(plain.scope, counts));
          plain.allGatherVarying(mine, view.apply(all), counts, JoinedBlocks.offsetsOf(counts));
          return all;
        });
  }

  static <A> A gather(
      CollectiveCalls ranks, Data mine, int root, IntFunction<A> newArray, Function<A, Data> view) {
    return ranks.asOneCall(
        "gatherVarying",
        mine,
        root,
        plain -> {
          long[] counts = new long[plain.scope.size()];
          plain.gather(Data.of(new long[] {mine.count()}), Data.of(counts), root);
          A all = newArray.apply(length(plain.scope, counts));
          plain.gatherVarying(mine, view.apply(all), counts, JoinedBlocks.offsetsOf(counts), root);
          return all;
        });
  }

  private static int length(Scope scope, long[] counts) {
    long total = Arrays.stream(counts).sum();
    if (total > Integer.MAX_VALUE - 8) {
      throw scope.error(Kind.BUFFER, "cannot gather " + total + " elements in one array");
    }
    return (int) total;
  }
}
