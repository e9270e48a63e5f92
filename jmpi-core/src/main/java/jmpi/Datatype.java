package jmpi;

import java.util.Optional;
import jmpi.internal.datatype.DerivedType;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.TypeConstructors;

/**
 * The shape of one element of a {@link Data}: a primitive, or a derived type that picks primitives
 * out of memory. Datatypes are immutable, and need no committing or freeing. Lay one over memory
 * with {@link Data#as(Datatype, long)}.
 */
// No default methods: with one, initialising Primitive would first run the constants below.
public sealed interface Datatype permits Primitive, DerivedType {
  Datatype BYTE = Primitive.BYTE;
  Datatype BOOLEAN = Primitive.BOOLEAN;
  Datatype CHAR = Primitive.CHAR;
  Datatype SHORT = Primitive.SHORT;
  Datatype INT = Primitive.INT;
  Datatype LONG = Primitive.LONG;
  Datatype FLOAT = Primitive.FLOAT;
  Datatype DOUBLE = Primitive.DOUBLE;

  /** How the dimensions of an array lie in memory. */
  enum Order {
    /** The last index varies fastest, as in C. */
    ROW_MAJOR,
    /** The first index varies fastest, as in Fortran. */
    COLUMN_MAJOR
  }

  /** {@code MPI_Type_contiguous}: {@code count} elements in a row. */
  static Datatype contiguous(long count, Datatype element) {
    return TypeConstructors.contiguous(count, element);
  }

  /**
   * {@code MPI_Type_vector}: {@code count} blocks, whose starts are {@code stride} elements apart.
   */
  static Datatype vector(long count, long blockLength, long stride, Datatype element) {
    return TypeConstructors.vector(count, blockLength, stride, element.extent(), element);
  }

  /**
   * {@code MPI_Type_create_hvector}: {@code count} blocks, whose starts are {@code strideBytes}
   * apart: MPI's hvector.
   */
  static Datatype byteVector(long count, long blockLength, long strideBytes, Datatype element) {
    return TypeConstructors.vector(count, blockLength, strideBytes, 1, element);
  }

  /** {@code MPI_Type_indexed}: blocks of their own lengths, at displacements in elements. */
  static Datatype indexed(long[] blockLengths, long[] offsets, Datatype element) {
    return TypeConstructors.indexed(blockLengths, offsets, element.extent(), element);
  }

  /** {@code MPI_Type_create_indexed_block}: blocks of one length, at displacements in elements. */
  static Datatype indexed(long blockLength, long[] offsets, Datatype element) {
    return TypeConstructors.indexed(blockLength, offsets, element.extent(), element);
  }

  /** {@code MPI_Type_create_hindexed}: blocks of their own lengths, at displacements in bytes. */
  static Datatype byteIndexed(long[] blockLengths, long[] byteOffsets, Datatype element) {
    return TypeConstructors.indexed(blockLengths, byteOffsets, 1, element);
  }

  /** {@code MPI_Type_create_hindexed_block}: blocks of one length, at displacements in bytes. */
  static Datatype byteIndexed(long blockLength, long[] byteOffsets, Datatype element) {
    return TypeConstructors.indexed(blockLength, byteOffsets, 1, element);
  }

  /**
   * {@code MPI_Type_create_struct}: blocks of their own types and lengths, at offsets in bytes. Its
   * extent is padded as in C.
   */
  static Datatype struct(long[] blockLengths, long[] byteOffsets, Datatype... types) {
    return TypeConstructors.struct(blockLengths, byteOffsets, types);
  }

  /**
   * {@code MPI_Type_create_subarray}: the box of {@code boxSizes} from {@code starts} in a flat
   * array of {@code arraySizes}. Its extent is the whole array.
   */
  static Datatype subarray(
      long[] arraySizes, long[] boxSizes, long[] starts, Order order, Datatype element) {
    return TypeConstructors.subarray(arraySizes, boxSizes, starts, order, element);
  }

  /**
   * {@code MPI_Type_create_resized}: the same primitives with other bounds, in bytes, so that
   * elements lie otherwise apart.
   */
  static Datatype resized(Datatype type, long lowerBound, long extent) {
    return DerivedType.resized(type, lowerBound, extent);
  }

  /**
   * A value and then its index, for the operators that find the location of a minimum or maximum.
   * Both are numeric primitives, laid out as a C struct: two of one type are two array elements.
   */
  static Datatype pair(Datatype value, Datatype index) {
    return DerivedType.pair(value, index);
  }

  /** {@code MPI_Type_size}: the bytes that one element takes in a message, without its gaps. */
  long size();

  /** The bytes from one element to the next in memory. */
  long extent();

  /** Where an element's extent starts, in bytes from its address. */
  long lowerBound();

  /** Where an element's lowest primitive starts, in bytes from its address. */
  long trueLowerBound();

  /** The bytes from the start of an element's lowest primitive to the end of its highest. */
  long trueExtent();

  /** The one primitive type that this is made of, or nothing if it has several or none. */
  Optional<Datatype> primitive();

  /**
   * {@code MPI_Get_elements}: how many primitives a message of this type holds in {@code bytes},
   * which need not be whole elements; -1 if they end inside a primitive.
   */
  long primitivesIn(long bytes);
}
