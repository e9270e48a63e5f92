package mpjbuf;

/** Bytes to pack into, to send as {@code MPI.PACKED} and to unpack from. Packing makes it grow. */
public class Buffer {
  private final RawBuffer room;
  private byte[] bytes;
  private int size;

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

  /** The array that holds the packed bytes. */
  public byte[] getDynamicBuffer() {
    return bytes;
  }

  /** Replaces the array that holds the packed bytes. */
  public void setDynamicBuffer(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The bytes that a receive may fill. */
  public int getCapacity() {
    return bytes.length;
  }

  /** The bytes packed or received so far. */
  public int getSize() {
    return size;
  }

  /** Sets how many bytes count as packed. */
  public void setSize(int size) {
    this.size = size;
  }

  /** Does nothing: a buffer may be read and written at any time. */
  public void commit() throws BufferException {}

  /** Forgets what was packed. */
  public void clear() throws BufferException {
    size = 0;
  }

  /** Does nothing: the garbage collector frees buffers. */
  public void free() {}
}
