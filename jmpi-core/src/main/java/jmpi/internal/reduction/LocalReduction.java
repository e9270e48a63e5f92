package jmpi.internal.reduction;

import java.util.IdentityHashMap;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.internal.datatype.View;
import org.jspecify.annotations.Nullable;

/**
 * The body of one operator's {@link Op#apply}. A reducer has scratch memory and serves one thread,
 * so each thread keeps its own, and a repeated call allocates nothing.
 */
final class LocalReduction {
  private static final int MOST_TYPES = 8;

  @SuppressWarnings("ThreadLocalUsage") // A program's operator must be collected with its scratch.
  private final ThreadLocal<@Nullable IdentityHashMap<Datatype, Reducer>> ofThread =
      new ThreadLocal<>();

  void apply(Operator operator, Data left, Data rightAndResult) {
    View into = (View) rightAndResult;
    if (left.byteSize() != into.byteSize
        || !(left.type().equals(into.type)
            || left.type().primitive().equals(into.type.primitive()))) {
      throw new MpiException(Kind.TYPE, "cannot combine " + left + " with " + into);
    }
    if (into.memory().isReadOnly()) {
      throw new MpiException(Kind.BUFFER, "cannot put a result in read-only memory: " + into);
    }
    IdentityHashMap<Datatype, Reducer> reducers = ofThread.get();
    if (reducers == null) {
      reducers = new IdentityHashMap<>(MOST_TYPES);
      ofThread.set(reducers);
    }
    // Taken out meanwhile, since a program's operator may apply itself.
    Reducer reducer = reducers.remove(into.type);
    if (reducer == null) {
      if (!operator.accepts(into.type)) {
        throw new MpiException(Kind.OPERATOR, operator + " is not defined on " + into.type);
      }
      reducer = operator.reducerFor(into.type);
    }
    if (into.byteSize > 0) {
      reducer.combine((View) left, 0, into, 0, into, 0, into.byteSize);
    }
    if (reducers.size() == MOST_TYPES) {
      reducers.clear();
    }
    reducers.put(into.type, reducer);
  }
}
