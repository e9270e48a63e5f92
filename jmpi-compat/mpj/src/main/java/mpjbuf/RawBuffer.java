package mpjbuf;

/** The room that a {@link Buffer} starts with. */
public interface RawBuffer {
  /** The room in bytes. */
  int getCapacity();

  /** Does nothing: the garbage collector frees buffers. */
  default void free() {}
}
