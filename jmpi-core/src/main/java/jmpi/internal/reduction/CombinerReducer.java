package jmpi.internal.reduction;

import java.lang.foreign.MemorySegment;
import jmpi.Datatype;
import jmpi.Op;
import jmpi.internal.datatype.View;
import jmpi.internal.schedule.Reduction;

/** Calls a program's own {@link Op.Combiner}, always on the whole vector. */
final class CombinerReducer extends Reducer {
  private final Op.Combiner combiner;
  private final Datatype type;

  CombinerReducer(Op.Combiner combiner, Datatype type, boolean commutative) {
    super(new Reduction(Reduction.WHOLE, commutative, false));
    this.combiner = combiner;
    this.type = type;
  }

  @Override
  public void combine(
      View left, long leftAt, View right, long rightAt, View into, long intoAt, long bytes) {
    View first = elements(left, leftAt, bytes);
    if (left == into && leftAt == intoAt) {
      MemorySegment spare =
          MemorySegment.ofArray(new long[Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES))]);
      first.read(0, spare, 0, bytes);
      first = View.ofPacked(spare, 0, type, first.count());
    }
    if (right != into || rightAt != intoAt) {
      right.copyTo(rightAt, into, intoAt, bytes);
    }
    combiner.combine(first, elements(into, intoAt, bytes));
  }

  /** Scratch memory is plain bytes, while any other view has the reduction's datatype already. */
  private View elements(View view, long at, long bytes) {
    if (bytes == view.byteSize && view.type.equals(type)) {
      return view;
    }
    long count = bytes / type.size();
    return view.contiguous
        ? View.ofPacked(view.memory(), view.offset + at, type, count)
        : view.slice(at / type.size(), count);
  }
}
