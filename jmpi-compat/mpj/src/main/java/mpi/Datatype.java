package mpi;

import java.util.Arrays;

/** Which elements of an array a call uses. Sizes, extents and displacements count elements. */
public class Datatype {
  /** The code of the kind of array that this type describes. */
  public final int baseType;

  final Base base;
  final jmpi.Datatype layout;
  private final Bounds bounds;

  private Datatype(Base base, jmpi.Datatype layout, Bounds bounds) {
    this.baseType = base.code;
    this.base = base;
    this.layout = layout;
    this.bounds = bounds;
  }

  static Datatype single(Base base) {
    return new Datatype(base, base.primitive, Bounds.of(1));
  }

  static Datatype pair(Base base) {
    return new Datatype(base, jmpi.Datatype.pair(base.primitive, base.primitive), Bounds.of(2));
  }

  static Datatype marker(Bounds bounds) {
    return new Datatype(Base.NONE, jmpi.Datatype.contiguous(0, jmpi.Datatype.BYTE), bounds);
  }

  private static Datatype derived(Base base, jmpi.Datatype layout, Bounds bounds) {
    long extent = (long) bounds.extent() * base.bytes();
    return new Datatype(base, jmpi.Datatype.resized(layout, 0, extent), bounds);
  }

  /** {@code count} elements in a row. */
  public static Datatype Contiguous(int count, Datatype old) throws MPIException {
    return Vector(count, 1, 1, old);
  }

  /** {@code count} blocks, {@code stride} extents of the old type apart. */
  public static Datatype Vector(int count, int blockLength, int stride, Datatype old)
      throws MPIException {
    return Hvector(count, blockLength, stride * old.Extent(), old);
  }

  /** {@code count} blocks, {@code stride} array elements apart. */
  public static Datatype Hvector(int count, int blockLength, int stride, Datatype old)
      throws MPIException {
    long bytes = (long) stride * old.base.bytes();
    return derived(
        old.base,
        MPIException.get(() -> jmpi.Datatype.byteVector(count, blockLength, bytes, old.layout)),
        old.bounds.repeated(blockLength, old.Extent(), 0).repeated(count, stride, 0));
  }

  /** Blocks at displacements in extents of the old type. */
  public static Datatype Indexed(int[] blockLengths, int[] displacements, Datatype old)
      throws MPIException {
    return Hindexed(
        blockLengths, Arrays.stream(displacements).map(at -> at * old.Extent()).toArray(), old);
  }

  /** Blocks at displacements in array elements. */
  public static Datatype Hindexed(int[] blockLengths, int[] displacements, Datatype old)
      throws MPIException {
    Datatype[] types = new Datatype[blockLengths.length];
    Arrays.fill(types, old);
    return blocks(old.base, blockLengths, displacements, types);
  }

  /** Blocks of their own types, all for one kind of array, and the markers of the bounds. */
  public static Datatype Struct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    Base base = Base.NONE;
    for (int i = 0; i < Math.min(blockLengths.length, types.length); i++) {
      Base next = types[i].base;
      if (base == Base.NONE) {
        base = next;
      } else if (next != Base.NONE && next != base) {
        throw new MPIException(
            "a Struct describes one array, so not both " + base + " and " + next);
      }
    }
    return blocks(base, blockLengths, displacements, types);
  }

  private static Datatype blocks(Base base, int[] lengths, int[] offsets, Datatype[] types) {
    if (offsets.length < lengths.length || types.length < lengths.length) {
      throw new MPIException(lengths.length + " blocks need as many displacements and types");
    }
    long[] counts = new long[lengths.length];
    long[] byteOffsets = new long[lengths.length];
    jmpi.Datatype[] layouts = new jmpi.Datatype[lengths.length];
    Bounds bounds = Bounds.NONE;
    for (int i = 0; i < lengths.length; i++) {
      counts[i] = lengths[i];
      byteOffsets[i] = (long) offsets[i] * base.bytes();
      layouts[i] = types[i].layout;
      bounds = bounds.join(types[i].bounds.repeated(lengths[i], types[i].Extent(), offsets[i]));
    }
    return derived(
        base, MPIException.get(() -> jmpi.Datatype.struct(counts, byteOffsets, layouts)), bounds);
  }

  /** The distance from one element of this type to the next. */
  public int Extent() throws MPIException {
    return bounds.extent();
  }

  /** The array elements that one element of this type uses. */
  public int Size() throws MPIException {
    return (int) (layout.size() / base.bytes());
  }

  /** The lower bound. */
  public int Lb() throws MPIException {
    return bounds.isNone() ? 0 : bounds.lower();
  }

  /** The upper bound. */
  public int Ub() throws MPIException {
    return Lb() + Extent();
  }

  /** The same as {@link #baseType}. */
  public int getType() {
    return baseType;
  }

  /** The bytes that one element takes in a message; 0 for objects. */
  public int getByteSize() {
    return base == Base.OBJECT ? 0 : (int) layout.size();
  }

  /** Does nothing: a type is ready when it is made. */
  public void Commit() throws MPIException {}

  /** Does nothing: the garbage collector frees types. */
  public void free() {}

  /** Does nothing; mpiJava's name for freeing. */
  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  int trueLower() {
    return (int) (layout.trueLowerBound() / base.bytes());
  }

  int trueUpper() {
    return trueLower() + (int) (layout.trueExtent() / base.bytes());
  }
}
