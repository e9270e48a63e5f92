package mpjbuf;

/** Makes room for buffers. */
public final class BufferFactory {
  private BufferFactory() {}

  /** Room for {@code capacity} bytes. */
  public static RawBuffer create(int capacity) {
    return () -> capacity;
  }

  /** Does nothing: the garbage collector frees buffers. */
  public static void destroy(RawBuffer buffer) {}
}
