package jmpi.internal.engine;

import java.util.HashMap;
import java.util.Map;
import jmpi.internal.engine.Operation.Failure;
import org.jspecify.annotations.Nullable;

/** The contexts in which no operation may wait any more, or no receive from any source. */
final class Refusals {
  final Map<Long, Failure> everything = new HashMap<>();
  final Map<Long, Failure> wildcards = new HashMap<>();

  @Nullable Failure of(int peer, long context) {
    Failure failure = everything.isEmpty() ? null : everything.get(context);
    return failure == null && peer == Receive.ANY_PEER ? wildcards.get(context) : failure;
  }
}
