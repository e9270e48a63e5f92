package jmpi.internal.window;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import jmpi.Datatype;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;
import jmpi.internal.messaging.Scope;
import jmpi.internal.reduction.Predefined;
import jmpi.internal.window.Call.Verb;

/**
 * What a rank knows of all ranks' parts of a window.
 *
 * @param sizes in bytes; a dynamic window's are not known, and count as endless
 * @param nearby the parts that this rank can load and store itself, by rank
 */
@SuppressWarnings("ArrayRecordComponent") // Layouts are never compared.
record Layout(Flavor flavor, long[] sizes, long[] units, Map<Integer, View> nearby) {
  enum Flavor {
    CREATED,
    ALLOCATED,
    SHARED,
    DYNAMIC
  }

  /** The call for an access, which must lie within the target's part. */
  Call call(
      Scope scope,
      Verb verb,
      int target,
      long displacement,
      long bytes,
      Predefined op,
      Datatype type) {
    if (bytes > 0 && type.size() == 0) {
      throw scope.error(Kind.TYPE, "no number of " + type + " holds " + bytes + " bytes");
    }
    Call call = new Call(verb, displacement * units[target], bytes, op, type);
    if (bytes > 0 && !fits(call, displacement, target)) {
      String window = flavor == Flavor.DYNAMIC ? "" : " of " + sizes[target] + " bytes";
      throw scope.error(
          Kind.BUFFER,
          "%d x %s at displacement %d, in units of %d bytes, are outside rank %d's window%s"
              .formatted(call.count(), type, displacement, units[target], target, window));
    }
    return call;
  }

  MemorySegment segment(int rank) {
    View part = nearby.getOrDefault(rank, View.EMPTY);
    return part.memory().asSlice(part.offset, part.byteSize());
  }

  private boolean fits(Call call, long displacement, int target) {
    Datatype type = call.type();
    try {
      long address = Math.multiplyExact(displacement, units[target]);
      long first = Math.addExact(address, type.trueLowerBound());
      long last = Math.addExact(first, Math.multiplyExact(call.count() - 1, type.extent()));
      return Math.min(first, last) >= 0
          && Math.addExact(Math.max(first, last), type.trueExtent()) <= sizes[target];
    } catch (ArithmeticException e) {
      return false;
    }
  }
}
