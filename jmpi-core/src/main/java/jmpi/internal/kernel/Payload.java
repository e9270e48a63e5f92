package jmpi.internal.kernel;

import java.lang.foreign.MemorySegment;

/**
 * The bytes that a message is sent from or received into. Positions are bytes of the message. Every
 * thread must be allowed to touch them, since any may drive the engine.
 */
public class Payload {
  public static final Payload EMPTY = new Payload(Memory.EMPTY, 0, 0, true);

  /** Unless the payload is {@link #contiguous}, this only tells whose the bytes are. */
  public final Memory memory;

  public final long offset;
  public final long byteSize;

  /** Whether the bytes lie as they are in {@link #memory}, from {@link #offset}. */
  public final boolean contiguous;

  protected Payload(Memory memory, long offset, long byteSize, boolean contiguous) {
    this.memory = memory;
    this.offset = offset;
    this.byteSize = byteSize;
    this.contiguous = contiguous;
  }

  /** A payload that keeps nothing, and works on a message's pieces as they arrive. */
  protected Payload() {
    this(Memory.EMPTY, 0, 0, false);
  }

  public static Payload of(Memory memory) {
    return new Payload(memory, 0, memory.byteSize, true);
  }

  public final void read(long at, Memory to, long toAt, long bytes) {
    if (contiguous) {
      memory.copyTo(offset + at, to, toAt, bytes);
    } else {
      read(at, to.segment(), toAt, bytes);
    }
  }

  public final void write(long at, Memory from, long fromAt, long bytes) {
    if (contiguous) {
      from.copyTo(fromAt, memory, offset + at, bytes);
    } else {
      write(at, from.segment(), fromAt, bytes);
    }
  }

  /** A payload that is not contiguous overrides this, if it can be sent. */
  public void read(long at, MemorySegment to, long toAt, long bytes) {
    Memory.copy(memory.segment(), offset + at, to, toAt, bytes);
  }

  /** A payload that is not contiguous overrides this. A message's pieces come in order. */
  public void write(long at, MemorySegment from, long fromAt, long bytes) {
    Memory.copy(from, fromAt, memory.segment(), offset + at, bytes);
  }
}
