package jmpi.internal.reduction;

import jmpi.Data;
import jmpi.Op;

/** The operators of the MPI standard. */
public enum Predefined implements Operator {
  SUM,
  PRODUCT,
  MIN,
  MAX,
  LOGICAL_AND,
  LOGICAL_OR,
  LOGICAL_XOR,
  BITWISE_AND,
  BITWISE_OR,
  BITWISE_XOR,
  MIN_LOCATION,
  MAX_LOCATION,
  REPLACE,
  NO_OP;

  @Override
  public Op commutative() {
    return this;
  }

  @Override
  public boolean isCommutative() {
    return this != REPLACE && this != NO_OP;
  }

  @Override
  public void apply(Data left, Data rightAndResult) {
    throw new UnsupportedOperationException("the reduction loops are not written yet");
  }
}
