package jmpi.internal.datatype;

/** Primitives of one kind in a row, from address 0. */
final class Run extends Shape {
  static final Run EMPTY = new Run(Primitive.BYTE, 0);

  final Primitive primitive;

  Run(Primitive primitive, long count) {
    long bytes = Math.multiplyExact(count, primitive.size());
    super(bytes, 0, bytes, true, count, count == 0 ? 0 : primitive.bit);
    this.primitive = primitive;
  }

  @Override
  void walkParts(long origin, long at, long bytes, RunVisitor visitor) {
    visitor.run(origin + at, bytes);
  }

  @Override
  long primitivesBefore(long position) {
    return primitive.primitivesIn(position);
  }
}
