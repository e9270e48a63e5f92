package mpi;

import static mpi.MPIException.translate;

import java.util.Arrays;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The shape of one element of a buffer. As in Open MPI, sizes and bounds are reported in the
 * primitives that a type was built from; for structs and pairs those are bytes.
 */
public final class Datatype implements Freeable, Cloneable {
  /** What an array of this type holds. */
  final jmpi.Datatype base;

  final boolean complex;
  private final boolean predefined;
  private jmpi.@Nullable Datatype layout;
  private String name;
  private final Attributes attributes = new Attributes();

  private Datatype(
      jmpi.Datatype base, jmpi.@Nullable Datatype layout, boolean complex, String name) {
    this.base = base;
    this.layout = layout;
    this.complex = complex;
    this.predefined = !name.isEmpty();
    this.name = name;
  }

  static Datatype predefined(String name, jmpi.Datatype primitive) {
    return new Datatype(primitive, primitive, false, "MPI_".concat(name));
  }

  static Datatype complex(String name, Datatype part) {
    return new Datatype(
        part.base, jmpi.Datatype.contiguous(2, part.base), true, "MPI_".concat(name));
  }

  static Datatype pair(String name, Datatype value) {
    jmpi.Datatype pair = jmpi.Datatype.pair(value.base, jmpi.Datatype.INT);
    return new Datatype(jmpi.Datatype.BYTE, pair, false, "MPI_".concat(name));
  }

  static Datatype none() {
    return new Datatype(jmpi.Datatype.BYTE, null, false, "MPI_DATATYPE_NULL");
  }

  /** {@code count} elements in a row. */
  public static Datatype createContiguous(int count, Datatype old) throws MPIException {
    return old.derive(() -> jmpi.Datatype.contiguous(count, old.layout()));
  }

  /** {@code count} blocks, {@code stride} elements apart. */
  public static Datatype createVector(int count, int blockLength, int stride, Datatype old)
      throws MPIException {
    return old.derive(() -> jmpi.Datatype.vector(count, blockLength, stride, old.layout()));
  }

  /** {@code count} blocks, {@code stride} bytes apart. */
  public static Datatype createHVector(int count, int blockLength, int stride, Datatype old)
      throws MPIException {
    return old.derive(() -> jmpi.Datatype.byteVector(count, blockLength, stride, old.layout()));
  }

  /** Blocks at displacements in elements. */
  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype old)
      throws MPIException {
    long[] offsets = Blocks.widen(displacements, blockLengths.length);
    return old.derive(() -> jmpi.Datatype.indexed(widen(blockLengths), offsets, old.layout()));
  }

  /** Blocks at displacements in bytes. */
  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype old)
      throws MPIException {
    long[] offsets = Blocks.widen(displacements, blockLengths.length);
    return old.derive(() -> jmpi.Datatype.byteIndexed(widen(blockLengths), offsets, old.layout()));
  }

  /** Blocks of their own types, at displacements in bytes. */
  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    return MPI.BYTE.derive(
        () ->
            jmpi.Datatype.struct(
                widen(blockLengths),
                Blocks.widen(displacements, blockLengths.length),
                Arrays.stream(types)
                    .limit(blockLengths.length)
                    .map(Datatype::layout)
                    .toArray(jmpi.Datatype[]::new)));
  }

  /** The same type with other bounds, in bytes. */
  public static Datatype createResized(Datatype old, int lb, int extent) throws MPIException {
    return old.derive(() -> jmpi.Datatype.resized(old.layout(), lb, extent));
  }

  /** A copy, with the attributes. */
  public Datatype dup() throws MPIException {
    Datatype copy = derive(this::layout);
    copy.attributes.copyFrom(attributes);
    return copy;
  }

  @Override
  public Datatype clone() {
    try {
      return dup();
    } catch (MPIException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  public int getSize() throws MPIException {
    return inPrimitives(checkedLayout().size());
  }

  public int getLb() throws MPIException {
    return inPrimitives(checkedLayout().lowerBound());
  }

  public int getExtent() throws MPIException {
    return inPrimitives(checkedLayout().extent());
  }

  public int getTrueLb() throws MPIException {
    return inPrimitives(checkedLayout().trueLowerBound());
  }

  public int getTrueExtent() throws MPIException {
    return inPrimitives(checkedLayout().trueExtent());
  }

  /** Does nothing: a type is ready when it is made. */
  public void commit() throws MPIException {}

  @Override
  public void free() throws MPIException {
    if (predefined) {
      throw new MPIException(MPI.ERR_TYPE, name + " is predefined, and cannot be freed");
    }
    layout = null;
  }

  public boolean isNull() {
    return layout == null;
  }

  public void setName(String name) throws MPIException {
    this.name = name;
  }

  public String getName() throws MPIException {
    return name;
  }

  /** A new key for attributes. */
  public static int createKeyval() throws MPIException {
    return Attributes.createKey();
  }

  public static void freeKeyval(int keyval) throws MPIException {
    Attributes.freeKey(keyval);
  }

  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    attributes.set(keyval, value);
  }

  public @Nullable Object getAttr(int keyval) throws MPIException {
    return attributes.find(keyval).orElse(null);
  }

  public void deleteAttr(int keyval) throws MPIException {
    attributes.delete(keyval);
  }

  /** {@code count} elements of this type from the start of a buffer. */
  Data view(@Nullable Object buffer, int count) {
    return Memory.view(buffer, count, layout());
  }

  /** {@code count} elements for each of several ranks. */
  Data blocks(@Nullable Object buffer, int count, int ranks) {
    return Memory.whole(buffer).as(layout(), (long) count * ranks);
  }

  jmpi.Datatype layout() {
    jmpi.Datatype known = layout;
    if (known == null) {
      throw new MpiException(Kind.TYPE, "the datatype is null, or was freed");
    }
    return known;
  }

  jmpi.Datatype checkedLayout() throws MPIException {
    return translate(this::layout);
  }

  int extentInBytes() {
    return (int) layout().extent();
  }

  private Datatype derive(Call<jmpi.Datatype> constructor) throws MPIException {
    jmpi.Datatype derived = translate(constructor);
    if (derived.trueLowerBound() < 0) {
      Slices.startRemembering();
    }
    return new Datatype(base, derived, complex, "");
  }

  private int inPrimitives(long bytes) {
    return Status.narrow(bytes / base.size());
  }

  private static long[] widen(int[] values) throws MPIException {
    return Blocks.widen(values, values.length);
  }
}
