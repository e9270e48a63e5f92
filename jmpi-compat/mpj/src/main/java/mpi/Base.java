package mpi;

/** The kinds of array that a datatype can describe, with MPJ Express's codes. */
enum Base {
  NONE(-1, jmpi.Datatype.BYTE, byte[].class),
  BYTE(1, jmpi.Datatype.BYTE, byte[].class),
  CHAR(2, jmpi.Datatype.CHAR, char[].class),
  SHORT(3, jmpi.Datatype.SHORT, short[].class),
  BOOLEAN(4, jmpi.Datatype.BOOLEAN, boolean[].class),
  INT(5, jmpi.Datatype.INT, int[].class),
  LONG(6, jmpi.Datatype.LONG, long[].class),
  FLOAT(7, jmpi.Datatype.FLOAT, float[].class),
  DOUBLE(8, jmpi.Datatype.DOUBLE, double[].class),
  PACKED(9, jmpi.Datatype.BYTE, byte[].class),
  /** A type of objects is laid over their indices. */
  OBJECT(12, jmpi.Datatype.INT, Object[].class);

  final int code;

  @SuppressWarnings("ImmutableEnumChecker") // Datatypes are immutable.
  final jmpi.Datatype primitive;

  final Class<?> arrayType;

  Base(int code, jmpi.Datatype primitive, Class<?> arrayType) {
    this.code = code;
    this.primitive = primitive;
    this.arrayType = arrayType;
  }

  /** The kind whose elements are a primitive of the library's. */
  static Base of(jmpi.Datatype primitive) {
    for (Base base : values()) {
      if (base != NONE && base.primitive.equals(primitive)) {
        return base;
      }
    }
    return BYTE;
  }

  /** The bytes of one array element. */
  int bytes() {
    return (int) primitive.size();
  }
}
