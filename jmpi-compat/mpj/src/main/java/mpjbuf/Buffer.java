package mpjbuf;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import mpi.MPI;
import mpi.MPIException;
import org.jspecify.annotations.Nullable;

/**
 * Bytes to send as {@code MPI.PACKED}, which grow as they are written. They are either packed and
 * unpacked, or written and read in sections: a header of a type and a count, then the elements.
 */
public class Buffer extends ArrayOverloads {
  public static final int SECTION_OVERHEAD = 8;
  public static final int ALIGNMENT_UNIT = 8;

  /** Added to a type's code in a header, so that other bytes are not taken for one. */
  private static final int MARK = 0x7b5ec700;

  private final RawBuffer room;
  private byte[] bytes;
  private int size;
  private boolean writable = true;

  // The section that is being written or read.
  private @Nullable Type type;
  private int headerPosition;
  private int sectionSize;
  private int remaining;
  private int readPosition;

  /** Objects are stored a write at a time, which need not be what one read takes. */
  private final Deque<Optional<Object>> unreadObjects = new ArrayDeque<>();

  /** A buffer with room for {@code capacity} bytes. */
  public Buffer(int capacity) {
    this(BufferFactory.create(capacity), 0, capacity);
  }

  /** A buffer of {@code capacity} bytes. No header is kept in it, so the offset is ignored. */
  public Buffer(RawBuffer room, int offset, int capacity) {
    this.room = room;
    this.bytes = new byte[capacity];
  }

  /** The room that this buffer was made with. */
  public RawBuffer getStaticBuffer() {
    return room;
  }

  /** The array that holds the bytes. */
  public byte[] getDynamicBuffer() {
    return bytes;
  }

  /** Replaces the array that holds the bytes. */
  public void setDynamicBuffer(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The bytes that a nonblocking receive may fill. */
  public int getCapacity() {
    return bytes.length;
  }

  /** Always 0, since the library keeps no header in a buffer. */
  public int offset() {
    return 0;
  }

  /** The bytes written or received so far. */
  public int getSize() {
    return size;
  }

  /** Sets how many bytes count as written. Reading starts again from the first. */
  public void setSize(int size) {
    this.size = size;
    readPosition = 0;
    remaining = 0;
    unreadObjects.clear();
  }

  /** Ends the writing, so that sections can be read from the first. */
  public void commit() throws BufferException {
    setSize(size);
    type = null;
    writable = false;
  }

  /** Forgets what was written. */
  public void clear() throws BufferException {
    setSize(0);
    type = null;
    writable = true;
  }

  /** Whether it has not been committed since it was made or cleared. */
  public boolean isWritable() {
    return writable;
  }

  /** Does nothing: the garbage collector frees buffers. */
  public void free() {}

  /** Starts a section. */
  public void putSectionHeader(Type type) throws BufferException {
    requireWritable();
    this.type = type;
    headerPosition = aligned(size);
    sectionSize = 0;
    append(new int[] {MARK + type.getCode(), 0}, 0, 2, Type.INT, headerPosition);
  }

  /** Goes on to the next section, once all of the one before has been read. */
  public Type getSectionHeader() throws BufferException {
    if (remaining > 0) {
      throw new SectionSizeMismatchException(remaining + " elements of this section are unread");
    }
    int position = aligned(readPosition);
    int[] header = headerAt(position);
    if (header.length == 0) {
      throw new BufferUnderflowException("no section starts at byte " + position + " of " + size);
    }
    readPosition = position + SECTION_OVERHEAD;
    type = Type.getType(header[0] - MARK);
    sectionSize = header[1];
    remaining = sectionSize;
    return type;
  }

  /** The elements in the section. */
  public int getSectionSize() throws BufferException {
    var _ = currentType();
    return sectionSize;
  }

  /** The elements of the section that have yet to be read. */
  public int getRemaining() throws BufferException {
    return remaining;
  }

  /** Whether it begins with a section, rather than with what {@code Pack} wrote. */
  public boolean holdsSections() {
    return headerAt(0).length > 0;
  }

  @Override
  final void put(Object array, int offset, int count) throws BufferException {
    requireWritable();
    Type section = typeOf(array);
    if (section == Type.OBJECT && count > 0) {
      append(new int[] {count}, 0, 1, Type.INT, size);
    }
    if (count != 0) {
      append(array, offset, count, section, size);
    }
    sectionSize += count;
    MPI.COMM_SELF.Pack(
        new int[] {sectionSize}, 0, 1, MPI.INT, bytes, headerPosition + Integer.BYTES);
  }

  @Override
  final void take(Object array, int offset, int count) throws BufferException {
    Type section = typeOf(array);
    if (count > remaining) {
      throw new SectionSizeMismatchException(
          "the section has " + remaining + " elements left, not " + count);
    }
    if (array instanceof Object[] objects) {
      for (int i = 0; i < count; i++) {
        objects[offset + i] = nextObject();
      }
    } else {
      unpack(array, offset, count, section);
    }
    remaining -= count;
  }

  private @Nullable Object nextObject() throws BufferException {
    if (unreadObjects.isEmpty()) {
      int[] count = new int[1];
      unpack(count, 0, 1, Type.INT);
      Object[] objects = new Object[count[0]];
      unpack(objects, 0, objects.length, Type.OBJECT);
      Arrays.stream(objects).map(Optional::ofNullable).forEach(unreadObjects::add);
    }
    return unreadObjects.remove().orElse(null);
  }

  private void append(Object array, int offset, int count, Type as, int position)
      throws BufferException {
    try {
      MPI.COMM_SELF.Pack(array, offset, count, as.datatype(), this, position);
    } catch (MPIException e) {
      throw new BufferException(e.toString(), e);
    }
  }

  private void unpack(Object array, int offset, int count, Type as) throws BufferException {
    try {
      readPosition = MPI.COMM_SELF.Unpack(bytes, readPosition, array, offset, count, as.datatype());
    } catch (MPIException e) {
      throw new BufferException(e.toString(), e);
    }
  }

  /** A marked code and a count, or nothing if the bytes there are no header. */
  private int[] headerAt(int position) {
    if (position > size - SECTION_OVERHEAD) {
      return new int[0];
    }
    int[] header = new int[2];
    MPI.COMM_SELF.Unpack(bytes, position, header, 0, 2, MPI.INT);
    boolean fits = header[1] >= 0 && header[1] <= size;
    return fits && Type.getType(header[0] - MARK) != Type.UNDEFINED ? header : new int[0];
  }

  private Type typeOf(Object array) throws BufferException {
    Type section = currentType();
    Class<?> element = array.getClass().getComponentType();
    if (!section.element.isAssignableFrom(element)) {
      throw new TypeMismatchException(
          "the section holds "
              + section.element.getSimpleName()
              + ", not "
              + element.getTypeName());
    }
    return section;
  }

  private Type currentType() throws WrongStateException {
    if (type == null) {
      throw new WrongStateException("call putSectionHeader or getSectionHeader first");
    }
    return type;
  }

  private void requireWritable() throws WrongStateException {
    if (!writable) {
      throw new WrongStateException("the buffer was committed; clear it before writing again");
    }
  }

  private static int aligned(int position) {
    return Math.ceilDiv(position, ALIGNMENT_UNIT) * ALIGNMENT_UNIT;
  }
}
