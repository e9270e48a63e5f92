package jmpi.internal.collective;

import static jmpi.internal.collective.JoinedBlocks.offsetsOf;
import static jmpi.internal.datatype.PrimitiveArrays.MOST_LENGTH;
import static jmpi.internal.datatype.PrimitiveArrays.like;
import static jmpi.internal.datatype.PrimitiveArrays.view;

import java.lang.reflect.Array;
import java.util.Arrays;
import jmpi.Comm;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Intercommunicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.PrimitiveArrays;
import jmpi.internal.datatype.View;
import jmpi.internal.messaging.Scope;
import jmpi.internal.reduction.Predefined;
import org.jspecify.annotations.Nullable;

/**
 * The collectives on whole arrays, in terms of the plain calls. The varying ones first exchange
 * their counts. {@code A} is an array of primitives, and {@code self} any communicator.
 */
public final class ArrayCalls {
  private ArrayCalls() {}

  public static <A> A broadcast(Object self, A array, int root) {
    ((Comm) self).broadcast(view(array), root);
    return array;
  }

  public static <A> A reduce(Object self, A array, Op op, int root) {
    Comm ranks = (Comm) self;
    Data data = view(array);
    boolean isRoot = isRoot(ranks, root);
    ranks.reduce(data, isRoot ? data : Data.empty(), op, root);
    return isRoot ? array : like(array, 0);
  }

  public static <A> A allReduce(Object self, A array, Op op) {
    ((Comm) self).allReduce(view(array), op);
    return array;
  }

  public static <A> A scan(Object self, A array, Op op) {
    Data data = view(array);
    ((Comm) self).scan(data, data, op);
    return array;
  }

  public static <A> A exclusiveScan(Object self, A array, Op op) {
    Comm ranks = (Comm) self;
    View data = view(array);
    ranks.exclusiveScan(data, data, op);
    if (ranks.rank() == 0) {
      fillWithIdentity(array, op instanceof Predefined known ? known : Predefined.SUM);
    }
    return array;
  }

  public static <A> A reduceScatter(Object self, A array, Op op) {
    Comm ranks = (Comm) self;
    A mine = like(array, Array.getLength(array) / ranks.size());
    ranks.reduceScatter(view(array), view(mine), op);
    return mine;
  }

  public static <A> A gather(Object self, A mine, int root) {
    Comm ranks = (Comm) self;
    int length = joinedLength(ranks, mine);
    A all = like(mine, isRoot(ranks, root) ? length : 0);
    ranks.gather(view(mine), view(all), root);
    return all;
  }

  public static <A> A allGather(Object self, A mine) {
    Comm ranks = (Comm) self;
    A all = like(mine, joinedLength(ranks, mine));
    ranks.allGather(view(mine), view(all));
    return all;
  }

  public static <A> A scatter(Object self, @Nullable A whole, A mine, int root) {
    ((Comm) self).scatter(whole == null ? Data.empty() : view(whole), view(mine), root);
    return mine;
  }

  public static <A> A allToAll(Object self, A blocks) {
    A received = like(blocks, Array.getLength(blocks));
    ((Comm) self).allToAll(view(blocks), view(received));
    return received;
  }

  public static <A> A gatherVarying(Object self, A mine, int root) {
    Data sent = view(mine);
    return ((CollectiveCalls) self)
        .asOneCall(
            "gatherVarying",
            sent,
            root,
            plain -> {
              long[] counts = plain.gather(sent.count(), root);
              new AllOrNone(plain.bothGroups()).share(excess(plain.scope, sum(counts)));
              A all = like(mine, (int) sum(counts));
              plain.gatherVarying(sent, view(all), counts, offsetsOf(counts), root);
              return all;
            });
  }

  public static <A> A allGatherVarying(Object self, A mine) {
    Data sent = view(mine);
    return ((CollectiveCalls) self)
        .asOneCall(
            "allGatherVarying",
            sent,
            Comm.NO_RANK,
            plain -> {
              long[] counts = plain.allGather(sent.count());
              MpiException excess = excess(plain.scope, sum(counts));
              // The ranks of one group all know of an excess, but the other group does not.
              if (excess != null || !(plain instanceof Communicator)) {
                new AllOrNone(plain.bothGroups()).share(excess);
              }
              A all = like(mine, (int) sum(counts));
              plain.allGatherVarying(sent, view(all), counts, offsetsOf(counts));
              return all;
            });
  }

  public static <A> A scatterVarying(Object self, @Nullable A whole, Class<A> type, int root) {
    boolean isRoot = isRoot((Comm) self, root);
    Data sent = isRoot && whole != null ? view(whole) : Data.empty();
    return ((CollectiveCalls) self)
        .asOneCall(
            "scatterVarying",
            sent,
            root,
            plain -> {
              long[] counts = new long[isRoot ? plain.scope.size() : 0];
              for (int rank = 0; rank < counts.length; rank++) {
                counts[rank] =
                    whole == null ? -1 : Math.ceilDiv(sent.count() - rank, counts.length);
              }
              long count = plain.scatter(counts, root);
              if (count < 0 || (isRoot && whole == null)) {
                throw plain.scope.error(Kind.BUFFER, "scatterVarying: the root's array is null");
              }
              A mine = PrimitiveArrays.make(type, (int) count);
              plain.scatterVarying(sent, counts, offsetsOf(counts), view(mine), root);
              return mine;
            });
  }

  public static <A> A allToAllVarying(Object self, A blocks, long[] sendCounts) {
    Data sent = view(blocks);
    return ((CollectiveCalls) self)
        .asOneCall(
            "allToAllVarying",
            sent,
            Comm.NO_RANK,
            plain -> {
              MpiException misfit = misfit(plain.scope, sendCounts, sent.count());
              long[] counts =
                  plain.allToAll(misfit == null ? sendCounts : new long[plain.scope.size()]);
              new AllOrNone(plain.bothGroups())
                  .share(misfit != null ? misfit : excess(plain.scope, sum(counts)));
              A received = like(blocks, (int) sum(counts));
              plain.allToAllVarying(
                  sent,
                  sendCounts,
                  offsetsOf(sendCounts),
                  view(received),
                  counts,
                  offsetsOf(counts));
              return received;
            });
  }

  private static boolean isRoot(Comm ranks, int root) {
    return root == (ranks instanceof Communicator ? ranks.rank() : Intercommunicator.ROOT);
  }

  /** The length of equal blocks joined, which every rank can work out for itself. */
  private static int joinedLength(Comm ranks, Object block) {
    Scope scope = CollectiveCalls.scopeOf(ranks);
    long length = (long) Array.getLength(block) * scope.size();
    MpiException excess = excess(scope, length);
    if (excess != null) {
      throw excess;
    }
    return (int) length;
  }

  private static @Nullable MpiException excess(Scope scope, long length) {
    return length <= MOST_LENGTH
        ? null
        : scope.error(
            Kind.BUFFER,
            "cannot receive " + length + " elements in one array; use the call that takes a Data");
  }

  private static @Nullable MpiException misfit(Scope scope, long[] counts, long length) {
    boolean fit = counts.length == scope.size() && sum(counts) == length;
    for (long count : counts) {
      fit &= count >= 0 && count <= length;
    }
    return fit
        ? null
        : scope.error(
            Kind.ARGUMENT,
            "allToAllVarying needs %d counts that add up to the array's %d elements, but has %s"
                .formatted(scope.size(), length, Arrays.toString(counts)));
  }

  private static long sum(long[] counts) {
    long sum = 0;
    for (long count : counts) {
      sum += count;
    }
    return sum;
  }

  private static void fillWithIdentity(Object array, Predefined op) {
    switch ((Primitive) view(array).type) {
      case BOOLEAN -> Arrays.fill((boolean[]) array, op.identity(0, 1) != 0);
      case BYTE -> Arrays.fill((byte[]) array, (byte) op.identity(Byte.MIN_VALUE, Byte.MAX_VALUE));
      case CHAR -> Arrays.fill((char[]) array, (char) op.identity(0, Character.MAX_VALUE));
      case SHORT ->
          Arrays.fill((short[]) array, (short) op.identity(Short.MIN_VALUE, Short.MAX_VALUE));
      case INT ->
          Arrays.fill((int[]) array, (int) op.identity(Integer.MIN_VALUE, Integer.MAX_VALUE));
      case LONG -> Arrays.fill((long[]) array, op.identity(Long.MIN_VALUE, Long.MAX_VALUE));
      case FLOAT -> Arrays.fill((float[]) array, (float) op.identity());
      case DOUBLE -> Arrays.fill((double[]) array, op.identity());
    }
  }
}
