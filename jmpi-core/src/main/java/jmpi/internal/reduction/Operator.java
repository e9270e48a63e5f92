package jmpi.internal.reduction;

import jmpi.Data;
import jmpi.Datatype;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.internal.datatype.View;

/** Every implementation of {@link Op}. */
public sealed interface Operator extends Op permits Predefined, UserOperator {
  /** Whether the operator is defined on a datatype. */
  boolean accepts(Datatype type);

  /** A new reducer for a datatype that the operator accepts. */
  Reducer reducerFor(Datatype type);

  /** The body of {@link Op#apply}. */
  static void applyLocally(Operator operator, Data left, Data rightAndResult) {
    View into = (View) rightAndResult;
    if (left.byteSize() != into.byteSize()
        || !left.type().primitive().equals(into.type().primitive())) {
      throw new MpiException(Kind.TYPE, "cannot combine " + left + " with " + into);
    }
    if (into.memory().isReadOnly()) {
      throw new MpiException(Kind.BUFFER, "cannot put a result in read-only memory: " + into);
    }
    if (!operator.accepts(into.type())) {
      throw new MpiException(Kind.OPERATOR, operator + " is not defined on " + into.type());
    }
    if (into.byteSize() > 0) {
      operator.reducerFor(into.type()).combine((View) left, 0, into, 0, into, 0, into.byteSize());
    }
  }
}
