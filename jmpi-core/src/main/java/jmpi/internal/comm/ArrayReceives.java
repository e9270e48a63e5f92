package jmpi.internal.comm;

import jmpi.Comm;
import jmpi.MpiException.Kind;
import jmpi.PrimitiveMessages;
import jmpi.Status;
import jmpi.internal.collective.CollectiveCalls;
import jmpi.internal.datatype.PrimitiveArrays;
import jmpi.internal.datatype.UnsizedArray;

/** The receives of {@link PrimitiveMessages}, each of which is one plain receive. */
public final class ArrayReceives {
  private ArrayReceives() {}

  /** Fills an array of one element, and returns it. */
  public static <A> A one(PrimitiveMessages ranks, A cell, int source, int tag) {
    Status status = ((Comm) ranks).receive(PrimitiveArrays.view(cell), source, tag);
    if (status.count() == 0) {
      String why = source == Comm.NO_RANK ? "NO_RANK sends none" : "the message has " + status;
      throw CollectiveCalls.scopeOf((Comm) ranks)
          .error(Kind.TYPE, "cannot receive a value: " + why);
    }
    return cell;
  }

  public static <A> A all(PrimitiveMessages ranks, Class<A> type, int source, int tag) {
    UnsizedArray<A> buffer = new UnsizedArray<>(type);
    ((Comm) ranks).receive(buffer.placeholder(), source, tag);
    return buffer.array();
  }
}
