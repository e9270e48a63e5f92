package jmpi.internal.datatype;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.kernel.Frames;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Payload;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Data}. Positions are bytes of the packed message. */
public final class View extends Payload implements Data, Storage {

  private static final int BOUNCE_BYTES = 16 << 10;

  /** Never started, so no arena is confined to it. */
  private static final Thread STRANGER = new Thread("jmpi-stranger");

  public static final View EMPTY = ofArray(new byte[0], 0, Primitive.BYTE, 0, 0);

  /** The {@link TypeCode} of its elements. */
  public final int typeCode;

  /**
   * Whether nobody can free it, as with an array or a direct buffer, so that it can be sent and
   * received into with no further check.
   */
  public final boolean isOrdinary;

  public final Datatype type;
  public final long count;
  private final @Nullable Storage storage;

  /** With a storage, {@code memory} only tells who may touch the elements, and until when. */
  private View(Memory memory, @Nullable Storage storage, long offset, Datatype type, long count) {
    super(memory, offset, count * type.size(), storage == null);
    this.storage = storage;
    this.type = type;
    this.count = count;
    this.typeCode = TypeCode.of(type);
    this.isOrdinary = memory.isLasting && byteSize <= Frames.MAX_MESSAGE_BYTES;
  }

  /** Whether a derived type picks its elements from among others. */
  public boolean hasGaps() {
    return storage instanceof ShapedStorage;
  }

  /** Part of an array of {@code length} elements. */
  public static View ofArray(Object array, int length, Primitive type, int offset, int count) {
    checkRange(offset, count, length);
    return new View(
        Memory.ofArray(array, length, (int) type.size()), null, offset * type.size(), type, count);
  }

  public static View ofBooleans(boolean[] array, int offset, int count) {
    checkRange(offset, count, array.length);
    return new View(
        Memory.ofArray(array, 0, 1), new BooleanStorage(array), offset, Primitive.BOOLEAN, count);
  }

  /** The rows of a nested array. Its memory names them, for {@link Aliasing}. */
  public static View ofRows(Object[] nested) {
    Rows rows = new Rows(nested);
    View joined = rows.joined();
    return new View(
        Memory.ofArray(rows, 0, 1), joined, 0, rows.type, joined.byteSize / rows.type.size());
  }

  public static View ofSegment(MemorySegment segment, Datatype type) {
    if (type.extent() <= 0 || segment.byteSize() % type.extent() != 0) {
      throw new MpiException(
          Kind.BUFFER,
          "a segment of " + segment.byteSize() + " bytes is no whole number of " + type);
    }
    long count = segment.byteSize() / type.extent();
    return type instanceof Primitive
        ? new View(Memory.of(segment), null, 0, type, count)
        : ofSegment(segment, Primitive.BYTE).as(type, count);
  }

  /** Elements that lie in memory as in a message, without the gaps of their type. */
  public static View ofPacked(MemorySegment memory, long offset, Datatype type, long count) {
    checkRange(offset, count * type.size(), memory.byteSize());
    return new View(Memory.of(memory), null, offset, type, count);
  }

  /** The packed bytes of several views, one after another. */
  public static View concatenate(Data... parts) {
    ConcatenatedStorage storage = new ConcatenatedStorage(parts);
    View strictest = EMPTY;
    for (View part : storage.parts()) {
      if (part.isConfined()
          || (!part.isOrdinary && !part.memory().scope().isAlive())
          || (!part.isOrdinary && part.memory().isReadOnly() && strictest.isOrdinary)) {
        strictest = part;
      }
    }
    return new View(strictest.memory, storage, 0, Primitive.BYTE, storage.byteSize());
  }

  public static View ofBuffer(Buffer buffer) {
    return switch (buffer) {
      case ByteBuffer bytes -> ofBuffer(bytes, Primitive.BYTE, ByteOrder.nativeOrder());
      case CharBuffer chars -> ofBuffer(chars, Primitive.CHAR, chars.order());
      case ShortBuffer shorts -> ofBuffer(shorts, Primitive.SHORT, shorts.order());
      case IntBuffer ints -> ofBuffer(ints, Primitive.INT, ints.order());
      case LongBuffer longs -> ofBuffer(longs, Primitive.LONG, longs.order());
      case FloatBuffer floats -> ofBuffer(floats, Primitive.FLOAT, floats.order());
      case DoubleBuffer doubles -> ofBuffer(doubles, Primitive.DOUBLE, doubles.order());
    };
  }

  private static View ofBuffer(Buffer buffer, Primitive type, ByteOrder order) {
    MemorySegment memory = MemorySegment.ofBuffer(buffer);
    Storage swapped = order == ByteOrder.nativeOrder() ? null : new SwappedStorage(memory, type);
    return new View(Memory.of(memory), swapped, 0, type, buffer.remaining());
  }

  /** Whether the view is contiguous, and of memory outside the heap. */
  public boolean isNative() {
    return memory.array == null && contiguous && memory().isNative();
  }

  public MemorySegment memory() {
    return memory.segment();
  }

  /** Whether only one thread may touch the memory, so that the engine must work on a copy. */
  public boolean isConfined() {
    return !memory.isLasting && !memory().isAccessibleBy(STRANGER);
  }

  /** This contiguous view with no tie to its arena, which the caller must keep open meanwhile. */
  @SuppressWarnings("restricted")
  public View unconfined() {
    return new View(
        Memory.of(memory().reinterpret(Arena.global(), null)), null, offset, type, count);
  }

  @Override
  public void read(long at, MemorySegment to, long toOffset, long bytes) {
    if (storage == null) {
      Memory.copy(memory(), offset + at, to, toOffset, bytes);
    } else {
      storage.read(offset + at, to, toOffset, bytes);
    }
  }

  @Override
  public void write(long at, MemorySegment from, long fromOffset, long bytes) {
    if (storage == null) {
      Memory.copy(from, fromOffset, memory(), offset + at, bytes);
    } else {
      storage.write(offset + at, from, fromOffset, bytes);
    }
  }

  @Override
  public void locate(long at, long bytes, Footprint footprint) {
    if (storage == null) {
      footprint.add(memory(), offset + at, bytes);
    } else {
      storage.locate(offset + at, bytes, footprint);
    }
  }

  /** Copies {@code bytes} from position {@code at} to position {@code targetAt} of another. */
  public void copyTo(long at, Payload target, long targetAt, long bytes) {
    if (contiguous) {
      target.write(targetAt, memory, offset + at, bytes);
    } else if (target.contiguous) {
      read(at, target.memory, target.offset + targetAt, bytes);
    } else {
      MemorySegment bounce = MemorySegment.ofArray(new byte[(int) Math.min(bytes, BOUNCE_BYTES)]);
      for (long done = 0; done < bytes; done += BOUNCE_BYTES) {
        long piece = Math.min(bytes - done, BOUNCE_BYTES);
        read(at + done, bounce, 0, piece);
        target.write(targetAt + done, bounce, 0, piece);
      }
    }
  }

  /** The views that {@link #concatenate} has joined in this one; none for any other view. */
  public List<View> parts() {
    return storage instanceof ConcatenatedStorage joined ? joined.parts() : List.of();
  }

  @Override
  public void copyTo(Data target) {
    if (target.byteSize() < byteSize) {
      throw new MpiException(Kind.TRUNCATED, "cannot copy " + this + " into " + target);
    }
    View view = (View) target;
    if (!view.isOrdinary && view.memory().isReadOnly()) {
      throw new MpiException(Kind.BUFFER, "cannot copy " + this + " into read-only memory");
    }
    copyTo(0, view, 0, byteSize);
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public Datatype type() {
    return type;
  }

  @Override
  public long byteSize() {
    return byteSize;
  }

  @Override
  public View slice(long first, long length) {
    checkRange(first, length, count);
    return new View(memory, storage, offset + first * type.size(), type, length);
  }

  @Override
  public View as(Datatype other, long length) {
    return as(other, 0, length);
  }

  @Override
  public View as(Datatype other, long byteOffset, long length) {
    if (other instanceof Primitive primitive) {
      // A shift, since a division would show in the cost of a small message.
      long room = (byteSize - byteOffset) >> Long.numberOfTrailingZeros(primitive.size());
      if (byteOffset < 0 || length < 0 || length > room) {
        throw doesNotFit(other, byteOffset, length);
      }
      return new View(memory, storage, offset + byteOffset, other, length);
    }
    return asDerived((DerivedType) other, byteOffset, length);
  }

  private View asDerived(DerivedType other, long byteOffset, long length) {
    Shape shape = other.repeated(length);
    if (shape.size == 0) {
      return new View(memory, storage, offset, other, length);
    }
    if (byteOffset < -shape.low || byteOffset > byteSize - shape.high) {
      throw doesNotFit(other, byteOffset, length);
    }
    return shape.dense
        ? new View(memory, storage, offset + byteOffset + shape.low, other, length)
        : new View(memory, new ShapedStorage(this, byteOffset, shape), 0, other, length);
  }

  private MpiException doesNotFit(Datatype other, long byteOffset, long length) {
    return new MpiException(
        Kind.BUFFER, length + " x " + other + " at byte " + byteOffset + " do not fit in " + this);
  }

  @Override
  public long pack(Data packed, long position) {
    copyTo(packed.as(Primitive.BYTE, position, byteSize));
    return position + byteSize;
  }

  @Override
  public long unpack(Data packed, long position) {
    packed.as(Primitive.BYTE, position, byteSize).copyTo(this);
    return position + byteSize;
  }

  @Override
  public String toString() {
    return count + " x " + type + " (" + byteSize + " bytes)";
  }

  private static void checkRange(long first, long length, long available) {
    if (first < 0 || length < 0 || length > available - first) {
      throw new MpiException(
          Kind.BUFFER,
          length + " elements from index " + first + " do not fit in " + available + " elements");
    }
  }
}
