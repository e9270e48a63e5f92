package jmpi.internal.collective;

import java.util.Arrays;
import jmpi.Datatype;
import jmpi.internal.datatype.View;
import org.jspecify.annotations.Nullable;

/** The shape of one buffer of a call, without its memory. */
final class Operand {
  final Datatype type;
  final long bytes;
  final long @Nullable [] counts;
  final long @Nullable [] offsets;
  private final long count;

  Operand(View view, long @Nullable [] counts, long @Nullable [] offsets) {
    type = view.type();
    count = view.count();
    bytes = view.byteSize();
    this.counts = counts == null ? null : counts.clone();
    this.offsets = offsets == null ? null : offsets.clone();
  }

  boolean matches(View view, long @Nullable [] otherCounts, long @Nullable [] otherOffsets) {
    return type.equals(view.type())
        && view.count() == count
        && Arrays.equals(counts, otherCounts)
        && Arrays.equals(offsets, otherOffsets);
  }

  long count() {
    return count;
  }

  @Override
  public String toString() {
    return count + " x " + type + " (" + bytes + " bytes)";
  }
}
