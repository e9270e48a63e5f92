package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record type in bytes. A subclass adds its fields, and reads them through its {@link Data}. */
@SuppressWarnings({"TypeParameterUnusedInFormals", "unchecked"}) // Open MPI's signatures.
public abstract class Struct {
  private record Field(Datatype type, int offset, int length) {}

  private final List<Field> fields = new ArrayList<>();
  private int end;
  private @Nullable Datatype type;

  /** A struct without fields yet. */
  public Struct() {}

  /** A new accessor, which the struct then points at an element. */
  protected abstract Data newData();

  /** The struct's datatype. No field can be added after this call. */
  public final Datatype getType() throws MPIException {
    if (type == null) {
      type =
          Datatype.createStruct(
              fields.stream().mapToInt(Field::length).toArray(),
              fields.stream().mapToInt(Field::offset).toArray(),
              fields.stream().map(Field::type).toArray(Datatype[]::new));
    }
    return type;
  }

  /** The bytes from one element to the next. */
  public final int getExtent() throws MPIException {
    return getType().getExtent();
  }

  /** The first element of a buffer. */
  public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
    return getData(buffer, 0);
  }

  /** An element of a buffer. */
  public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
    return (T) dataAt(buffer, index * getExtent());
  }

  /** The first element of an array. */
  public final <T extends Data> T getData(byte[] array) throws MPIException {
    return getData(array, 0);
  }

  /** An element of an array. */
  public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
    return getData(ByteBuffer.wrap(array).order(ByteOrder.nativeOrder()), index);
  }

  /** Leaves a gap, so that the next field starts at an offset. */
  public final Struct setOffset(int offset) {
    requireOpen();
    if (offset < end) {
      throw new IllegalArgumentException("offset " + offset + " is before the fields' end, " + end);
    }
    end = offset;
    return this;
  }

  /** Adds a byte field, and gives its offset. */
  public final int addByte() {
    return addByte(1);
  }

  /** Adds a field of bytes, and gives its offset. */
  public final int addByte(int length) {
    return addField(MPI.BYTE, length);
  }

  /** Adds a char field, and gives its offset. */
  public final int addChar() {
    return addChar(1);
  }

  /** Adds a field of chars, and gives its offset. */
  public final int addChar(int length) {
    return addField(MPI.CHAR, length);
  }

  /** Adds a short field, and gives its offset. */
  public final int addShort() {
    return addShort(1);
  }

  /** Adds a field of shorts, and gives its offset. */
  public final int addShort(int length) {
    return addField(MPI.SHORT, length);
  }

  /** Adds a int field, and gives its offset. */
  public final int addInt() {
    return addInt(1);
  }

  /** Adds a field of ints, and gives its offset. */
  public final int addInt(int length) {
    return addField(MPI.INT, length);
  }

  /** Adds a long field, and gives its offset. */
  public final int addLong() {
    return addLong(1);
  }

  /** Adds a field of longs, and gives its offset. */
  public final int addLong(int length) {
    return addField(MPI.LONG, length);
  }

  /** Adds a float field, and gives its offset. */
  public final int addFloat() {
    return addFloat(1);
  }

  /** Adds a field of floats, and gives its offset. */
  public final int addFloat(int length) {
    return addField(MPI.FLOAT, length);
  }

  /** Adds a double field, and gives its offset. */
  public final int addDouble() {
    return addDouble(1);
  }

  /** Adds a field of doubles, and gives its offset. */
  public final int addDouble(int length) {
    return addField(MPI.DOUBLE, length);
  }

  /** Adds a struct as a field, and gives its offset. */
  public final int addStruct(Struct struct) throws MPIException {
    return addStruct(struct, 1);
  }

  /** Adds a field of structs, and gives its offset. */
  public final int addStruct(Struct struct, int length) throws MPIException {
    return addField(struct.getType(), length);
  }

  /** Adds a field of any type, and gives its offset. */
  public final int addData(Datatype fieldType) throws MPIException {
    return addField(fieldType, 1);
  }

  /** Adds a field of several elements of any type, and gives its offset. */
  public final int addData(Datatype fieldType, int length) throws MPIException {
    return addField(fieldType, length);
  }

  private int addField(Datatype fieldType, int length) {
    requireOpen();
    int offset = end;
    fields.add(new Field(fieldType, offset, length));
    end += fieldType.extentInBytes() * length;
    return offset;
  }

  private void requireOpen() {
    if (type != null) {
      throw new IllegalStateException("a struct cannot change once its type has been used");
    }
  }

  private Data dataAt(ByteBuffer buffer, int start) {
    Data data = newData();
    data.buffer = buffer;
    data.start = start;
    return data;
  }

  private int strideOfElements() {
    return type == null ? end : type.extentInBytes();
  }

  /** One element. A field is named by the offset that adding it gave. */
  @SuppressWarnings("ClassCanBeStatic") // Compiled subclasses pass their struct to the constructor.
  public abstract class Data {
    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private int start;

    /** An accessor that points at nothing yet. */
    public Data() {}

    /** The bytes from this element on, to send or receive. */
    public final ByteBuffer getBuffer() {
      return MPI.slice(buffer, start);
    }

    protected final ByteBuffer getBuffer(Datatype fieldType, int field) {
      return MPI.slice(buffer, start + field);
    }

    protected final ByteBuffer getBuffer(Datatype fieldType, int field, int index)
        throws MPIException {
      return getBuffer(fieldType, field + index * fieldType.extentInBytes());
    }

    protected final <S extends Struct, D extends Data> D getData(S struct, int field) {
      return getData(struct, field, 0);
    }

    protected final <S extends Struct, D extends Data> D getData(S struct, int field, int index) {
      Struct inner = struct;
      return (D) inner.dataAt(buffer, start + field + index * inner.strideOfElements());
    }

    protected final byte getByte(int field) {
      return getByte(field, 0);
    }

    protected final byte getByte(int field, int index) {
      return buffer.get(start + field + index);
    }

    protected final void putByte(int field, byte value) {
      putByte(field, 0, value);
    }

    protected final void putByte(int field, int index, byte value) {
      buffer.put(start + field + index, value);
    }

    protected final char getChar(int field) {
      return getChar(field, 0);
    }

    protected final char getChar(int field, int index) {
      return buffer.getChar(start + field + index * Character.BYTES);
    }

    protected final void putChar(int field, char value) {
      putChar(field, 0, value);
    }

    protected final void putChar(int field, int index, char value) {
      buffer.putChar(start + field + index * Character.BYTES, value);
    }

    protected final short getShort(int field) {
      return getShort(field, 0);
    }

    protected final short getShort(int field, int index) {
      return buffer.getShort(start + field + index * Short.BYTES);
    }

    protected final void putShort(int field, short value) {
      putShort(field, 0, value);
    }

    protected final void putShort(int field, int index, short value) {
      buffer.putShort(start + field + index * Short.BYTES, value);
    }

    protected final int getInt(int field) {
      return getInt(field, 0);
    }

    protected final int getInt(int field, int index) {
      return buffer.getInt(start + field + index * Integer.BYTES);
    }

    protected final void putInt(int field, int value) {
      putInt(field, 0, value);
    }

    protected final void putInt(int field, int index, int value) {
      buffer.putInt(start + field + index * Integer.BYTES, value);
    }

    protected final long getLong(int field) {
      return getLong(field, 0);
    }

    protected final long getLong(int field, int index) {
      return buffer.getLong(start + field + index * Long.BYTES);
    }

    protected final void putLong(int field, long value) {
      putLong(field, 0, value);
    }

    protected final void putLong(int field, int index, long value) {
      buffer.putLong(start + field + index * Long.BYTES, value);
    }

    protected final float getFloat(int field) {
      return getFloat(field, 0);
    }

    protected final float getFloat(int field, int index) {
      return buffer.getFloat(start + field + index * Float.BYTES);
    }

    protected final void putFloat(int field, float value) {
      putFloat(field, 0, value);
    }

    protected final void putFloat(int field, int index, float value) {
      buffer.putFloat(start + field + index * Float.BYTES, value);
    }

    protected final double getDouble(int field) {
      return getDouble(field, 0);
    }

    protected final double getDouble(int field, int index) {
      return buffer.getDouble(start + field + index * Double.BYTES);
    }

    protected final void putDouble(int field, double value) {
      putDouble(field, 0, value);
    }

    protected final void putDouble(int field, int index, double value) {
      buffer.putDouble(start + field + index * Double.BYTES, value);
    }
  }
}
