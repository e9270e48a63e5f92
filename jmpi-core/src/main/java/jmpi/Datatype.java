package jmpi;

import jmpi.internal.datatype.Primitive;

/** The shape of one element of a {@link Data}. Datatypes are immutable, and need no freeing. */
public interface Datatype {
  Datatype BYTE = Primitive.BYTE;
  Datatype BOOLEAN = Primitive.BOOLEAN;
  Datatype CHAR = Primitive.CHAR;
  Datatype SHORT = Primitive.SHORT;
  Datatype INT = Primitive.INT;
  Datatype LONG = Primitive.LONG;
  Datatype FLOAT = Primitive.FLOAT;
  Datatype DOUBLE = Primitive.DOUBLE;

  /** The bytes that one element takes in a message, without its gaps. */
  long size();

  /** The bytes from one element to the next in memory. */
  long extent();
}
