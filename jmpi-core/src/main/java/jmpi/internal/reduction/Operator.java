package jmpi.internal.reduction;

import jmpi.Datatype;
import jmpi.Op;

/** Every implementation of {@link Op}. */
public sealed interface Operator extends Op permits Predefined, UserOperator {
  /** Whether the operator is defined on a datatype. */
  boolean accepts(Datatype type);

  /** A new reducer for a datatype that the operator accepts. */
  Reducer reducerFor(Datatype type);
}
