package jmpi.internal.reduction;

import jmpi.Op;

/** Every implementation of {@link Op}. */
public sealed interface Operator extends Op permits Predefined, UserOperator {}
