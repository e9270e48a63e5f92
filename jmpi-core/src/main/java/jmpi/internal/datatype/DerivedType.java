package jmpi.internal.datatype;

import java.util.Optional;
import jmpi.Datatype;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import org.jspecify.annotations.Nullable;

/** A shape, with the bounds that say where the next element lies. */
public final class DerivedType implements Datatype {
  /** Bounds that were set by resizing. They outrank the primitives' own in every type built on. */
  record Markers(long lower, long upper) {
    /** Widens the markers found so far by those of a part, at an address. */
    static Markers join(@Nullable Markers found, Markers part, long address) {
      long lower = Math.addExact(part.lower, address);
      long upper = Math.addExact(part.upper, address);
      return found == null
          ? new Markers(lower, upper)
          : new Markers(Math.min(found.lower, lower), Math.max(found.upper, upper));
    }
  }

  final String constructor;
  final Shape shape;
  final @Nullable Markers markers;
  final @Nullable ValueIndex pair;
  private final @Nullable Primitive primitive;
  private final long extent;
  final int typeCode;

  DerivedType(
      String constructor, Shape shape, @Nullable Markers markers, @Nullable ValueIndex pair) {
    this.constructor = constructor;
    this.shape = shape;
    this.markers = markers;
    this.pair = pair;
    this.primitive = shape.onlyPrimitive();
    this.typeCode = TypeCode.of(shape);
    long span = Math.subtractExact(shape.high, shape.low);
    this.extent =
        markers == null
            ? roundUp(span, shape.alignment())
            : Math.subtractExact(markers.upper, markers.lower);
  }

  /** Any type as a derived one. */
  static DerivedType of(Datatype type) {
    return type instanceof Primitive primitive
        ? new DerivedType("one", new Run(primitive, 1), null, null)
        : (DerivedType) type;
  }

  public static Datatype resized(Datatype type, long lowerBound, long extent) {
    DerivedType old = of(type);
    try {
      Markers markers = new Markers(lowerBound, Math.addExact(lowerBound, extent));
      return new DerivedType("resized", old.shape, markers, old.pair);
    } catch (ArithmeticException e) {
      throw tooLarge("resized", e);
    }
  }

  public static Datatype pair(Datatype value, Datatype index) {
    ValueIndex pair = new ValueIndex(numeric(value), numeric(index));
    Shape shape =
        Sequence.of(
            new long[] {0, roundUp(value.size(), index.size())},
            new Shape[] {new Run(pair.value(), 1), new Run(pair.index(), 1)});
    return new DerivedType("pair", shape, null, pair);
  }

  /**
   * Visits the memory behind {@code bytes} of a message from position {@code at}, where elements of
   * a type follow each other without end from address 0. Runs that touch may come apart.
   */
  public static void forEachRun(Datatype type, long at, long bytes, RunVisitor visitor) {
    if (bytes > 0) {
      Repeat.walkCopies(of(type).shape, type.extent(), 0, at, bytes, visitor);
    }
  }

  /** The shape of {@code count} elements in a row. */
  Shape repeated(long count) {
    if (count < 0) {
      throw new MpiException(Kind.BUFFER, "a negative count: " + count + " x " + this);
    }
    try {
      return Repeat.of(count, extent, shape);
    } catch (ArithmeticException e) {
      throw tooLarge(count + " x " + this, e);
    }
  }

  static MpiException tooLarge(String what, ArithmeticException cause) {
    return new MpiException(Kind.TYPE, what + ": a size or address passes 2^63 bytes", cause);
  }

  @Override
  public long size() {
    return shape.size;
  }

  @Override
  public long extent() {
    return extent;
  }

  @Override
  public long lowerBound() {
    return markers == null ? shape.low : markers.lower;
  }

  @Override
  public long trueLowerBound() {
    return shape.low;
  }

  @Override
  public long trueExtent() {
    return shape.high - shape.low;
  }

  @Override
  public Optional<Datatype> primitive() {
    return Optional.ofNullable(primitive);
  }

  @Override
  public long primitivesIn(long bytes) {
    if (shape.size == 0) {
      return bytes == 0 ? 0 : -1;
    }
    return Repeat.primitivesInCopies(shape, bytes);
  }

  @Override
  public String toString() {
    if (pair != null && shape.primitives == 2) {
      return "pair(" + pair.value() + ", " + pair.index() + ")";
    }
    String members = primitive == null ? "primitives" : primitive.toString();
    return constructor + "(" + shape.primitives + " " + members + ", extent " + extent + ")";
  }

  private static Primitive numeric(Datatype type) {
    if (type instanceof Primitive primitive && primitive != Primitive.BOOLEAN) {
      return primitive;
    }
    throw new MpiException(Kind.TYPE, "a pair holds numeric primitives, not " + type);
  }

  private static long roundUp(long bytes, long alignment) {
    return Math.multiplyExact(Math.ceilDiv(bytes, alignment), alignment);
  }
}
