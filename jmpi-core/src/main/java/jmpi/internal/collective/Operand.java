package jmpi.internal.collective;

import java.util.Arrays;
import java.util.List;
import jmpi.Datatype;
import jmpi.internal.datatype.View;
import org.jspecify.annotations.Nullable;

/** The shape of one buffer of a call, without its memory. */
final class Operand {
  final Datatype type;
  final long count;
  final long bytes;
  final long @Nullable [] counts;
  final long @Nullable [] offsets;
  final int typeCode;

  /** Where blocks with types of their own are joined: the code of each that is not empty. */
  private final int[] partCodes;

  private final long[] partStarts;

  Operand(View view, long @Nullable [] counts, long @Nullable [] offsets) {
    type = view.type;
    count = view.count;
    bytes = view.byteSize;
    typeCode = view.typeCode;
    this.counts = copyOf(counts);
    this.offsets = copyOf(offsets);
    List<View> parts = view.parts();
    partCodes = new int[parts.size()];
    partStarts = new long[parts.size()];
    for (int i = 0; i < partCodes.length; i++) {
      partCodes[i] = parts.get(i).typeCode;
      partStarts[i] = i == 0 ? 0 : partStarts[i - 1] + parts.get(i - 1).byteSize;
    }
  }

  static long @Nullable [] copyOf(long @Nullable [] values) {
    return values == null ? null : values.clone();
  }

  /** Whether a view of this type and count is cut into the same blocks. */
  boolean hasBlocks(View view, long @Nullable [] otherCounts, long @Nullable [] otherOffsets) {
    List<View> parts = view.parts();
    boolean same = parts.size() == partCodes.length;
    for (int i = 0; same && i < partCodes.length; i++) {
      same = parts.get(i).typeCode == partCodes[i];
    }
    return same && Arrays.equals(counts, otherCounts) && Arrays.equals(offsets, otherOffsets);
  }

  /** Whether its counts are meant, and not stand-ins, but it is cut otherwise. */
  boolean namesOtherBlocksThan(Operand other) {
    return counts != null
        && Arrays.stream(counts).anyMatch(each -> each > 0)
        && !(Arrays.equals(counts, other.counts) && Arrays.equals(offsets, other.offsets));
  }

  /** The {@link TypeCode} of the elements at a byte. */
  int typeCodeAt(long position) {
    if (partCodes.length == 0) {
      return typeCode;
    }
    int found = Arrays.binarySearch(partStarts, position);
    return partCodes[found >= 0 ? found : -found - 2];
  }

  long count() {
    return count;
  }

  @Override
  public String toString() {
    return count + " x " + type + " (" + bytes + " bytes)";
  }
}
