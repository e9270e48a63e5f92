package jmpi.internal.window;

import java.util.Map;
import java.util.TreeMap;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;

/** The memory that a rank exposes, by address. Addresses start at 0 and are never reused. */
final class Regions {
  /** Between two regions, so that an access just past one does not land in the next. */
  private static final long GAP = 1 << 20;

  private final TreeMap<Long, View> byAddress = new TreeMap<>();
  private long next;

  long add(View memory) {
    long address = next;
    byAddress.put(address, memory);
    next += Math.ceilDiv(memory.byteSize(), GAP) * GAP + GAP;
    return address;
  }

  boolean remove(long address) {
    return byAddress.remove(address) != null;
  }

  /** The elements that a call names, which must lie within one region. */
  View find(Call call) {
    Map.Entry<Long, View> region =
        byAddress.floorEntry(call.address() + call.type().trueLowerBound());
    if (region == null) {
      throw new MpiException(Kind.BUFFER, "no memory is attached at byte " + call.address());
    }
    return region.getValue().as(call.type(), call.address() - region.getKey(), call.count());
  }
}
