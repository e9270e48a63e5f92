package jmpi.internal.kernel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Contiguous bytes: an array or a segment.
 *
 * <p>A segment's accessors take microseconds each until the JIT has compiled their thirty-odd
 * methods. So where the JVM exports its own {@code Unsafe}, as it does under jmpirun, memory that
 * nobody can free is reached through that. All other memory keeps the segment's checks.
 */
public final class Memory {
  /**
   * Whether this JVM lets the library use {@code Unsafe}, on a processor that needs no alignment.
   */
  public static final boolean IS_RAW =
      Object.class.getModule().isExported("jdk.internal.misc", Memory.class.getModule())
          && Raw.UNSAFE.unalignedAccess();

  public static final Memory EMPTY = ofArray(new byte[0], 0, 1);

  private static final long CHECKED = 0;

  /** The array, if the memory was made from one. */
  public final @Nullable Object array;

  public final long byteSize;

  /** Whether every thread may read and write it for as long as it is reachable. */
  public final boolean isLasting;

  /** Where {@code Unsafe} finds the first byte, in the array or outside the heap. */
  private final long address;

  /** An array's is made at its first use. Threads may each make their own. */
  private @Nullable MemorySegment segment;

  /** Initialised only where it is exported. */
  private static final class Raw {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
  }

  /** The JDK does not say whether a scope can be closed, but each kind has a class of its own. */
  private static final class Scopes {
    private static final Class<?> OF_BUFFERS =
        MemorySegment.ofArray(new byte[0]).scope().getClass();
    private static final Class<?> AUTOMATIC = Arena.ofAuto().scope().getClass();
    private static final Class<?> SHARED = Arena.ofShared().scope().getClass();
    private static final Class<?> CONFINED = Arena.ofConfined().scope().getClass();

    static boolean cannotClose(Class<?> kind) {
      return (kind == OF_BUFFERS || kind == AUTOMATIC) && kind != SHARED && kind != CONFINED;
    }
  }

  private Memory(
      @Nullable Object array,
      @Nullable MemorySegment segment,
      long address,
      long byteSize,
      boolean isLasting) {
    this.isLasting = isLasting;
    this.array = array;
    this.segment = segment;
    this.address = address;
    this.byteSize = byteSize;
  }

  /** An array of primitives. A {@code boolean[]} only has an identity here, and no bytes. */
  public static Memory ofArray(Object array, int length, int elementBytes) {
    long address = CHECKED;
    if (IS_RAW) {
      address =
          elementBytes == Long.BYTES
              ? Unsafe.ARRAY_LONG_BASE_OFFSET
              : Unsafe.ARRAY_BYTE_BASE_OFFSET;
    }
    return new Memory(array, null, address, (long) length * elementBytes, true);
  }

  /** A new array of zeros. */
  public static Memory allocate(int bytes) {
    return ofArray(new byte[bytes], bytes, 1);
  }

  /** Any segment, which its owner may be able to free at any time. */
  public static Memory of(MemorySegment segment) {
    boolean lasting = !segment.isReadOnly() && Scopes.cannotClose(segment.scope().getClass());
    boolean raw = lasting && IS_RAW && segment.isNative();
    return new Memory(
        null, segment, raw ? segment.address() : CHECKED, segment.byteSize(), lasting);
  }

  /** A native segment of the library's own, which the caller never uses after freeing it. */
  public static Memory ofOwn(MemorySegment segment) {
    return new Memory(
        null, segment, IS_RAW ? segment.address() : CHECKED, segment.byteSize(), true);
  }

  public MemorySegment segment() {
    MemorySegment known = segment;
    return known != null ? known : coverArray();
  }

  /** Up to eight bytes, as a word that only {@link #putWord} of that length is meant to read. */
  public long getWord(long at, int bytes) {
    if (IS_RAW && bytes == Long.BYTES && array != null) {
      return Raw.UNSAFE.getLong(array, address + at);
    }
    return bytes == 0 ? 0 : getOtherWord(at, bytes);
  }

  public void putWord(long at, long word, int bytes) {
    if (IS_RAW && bytes == Long.BYTES && array != null) {
      Raw.UNSAFE.putLong(array, address + at, word);
    } else if (bytes != 0) {
      putOtherWord(at, word, bytes);
    }
  }

  public void copyTo(long at, Memory to, long toAt, long bytes) {
    if (address == CHECKED
        || to.address == CHECKED
        || (at | toAt | bytes | (byteSize - at - bytes) | (to.byteSize - toAt - bytes)) < 0) {
      copy(segment(), at, to.segment(), toAt, bytes);
      return;
    }
    try {
      Raw.UNSAFE.copyMemory(array, address + at, to.array, to.address + toAt, bytes);
    } finally {
      Reference.reachabilityFence(this);
      Reference.reachabilityFence(to);
    }
  }

  /**
   * The overload with layouts goes straight to the JVM's copy routine. The plain one inlines loops
   * for short copies into every caller, which takes the compiler seconds while ranks spin.
   */
  public static void copy(MemorySegment from, long at, MemorySegment to, long toAt, long bytes) {
    MemorySegment.copy(from, JAVA_BYTE, at, to, JAVA_BYTE, toAt, bytes);
  }

  private long getOtherWord(long at, int bytes) {
    boolean raw = address != CHECKED;
    try {
      if (bytes == Long.BYTES) {
        return raw
            ? Raw.UNSAFE.getLong(array, address + at)
            : segment().get(JAVA_LONG_UNALIGNED, at);
      }
      if (bytes == Integer.BYTES) {
        return raw ? Raw.UNSAFE.getInt(array, address + at) : segment().get(JAVA_INT_UNALIGNED, at);
      }
      long word = 0;
      for (long from = at + bytes - 1; from >= at; from--) {
        byte next =
            raw ? Raw.UNSAFE.getByte(array, address + from) : segment().get(JAVA_BYTE, from);
        word = word << Byte.SIZE | (next & 0xff);
      }
      return word;
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private void putOtherWord(long at, long word, int bytes) {
    if (address == CHECKED) {
      putChecked(at, word, bytes);
      return;
    }
    try {
      if (bytes == Long.BYTES) {
        Raw.UNSAFE.putLong(array, address + at, word);
      } else if (bytes == Integer.BYTES) {
        Raw.UNSAFE.putInt(array, address + at, (int) word);
      } else {
        for (int i = 0; i < bytes; i++) {
          Raw.UNSAFE.putByte(array, address + at + i, (byte) (word >>> (i * Byte.SIZE)));
        }
      }
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private void putChecked(long at, long word, int bytes) {
    if (bytes == Long.BYTES) {
      segment().set(JAVA_LONG_UNALIGNED, at, word);
    } else if (bytes == Integer.BYTES) {
      segment().set(JAVA_INT_UNALIGNED, at, (int) word);
    } else {
      for (int i = 0; i < bytes; i++) {
        segment().set(JAVA_BYTE, at + i, (byte) (word >>> (i * Byte.SIZE)));
      }
    }
  }

  /** Not a pattern switch, since linking the first of those slows a rank's start. */
  private MemorySegment coverArray() {
    MemorySegment made;
    if (array instanceof double[] doubles) {
      made = MemorySegment.ofArray(doubles);
    } else if (array instanceof byte[] bytes) {
      made = MemorySegment.ofArray(bytes);
    } else if (array instanceof int[] ints) {
      made = MemorySegment.ofArray(ints);
    } else if (array instanceof long[] longs) {
      made = MemorySegment.ofArray(longs);
    } else if (array instanceof float[] floats) {
      made = MemorySegment.ofArray(floats);
    } else if (array instanceof short[] shorts) {
      made = MemorySegment.ofArray(shorts);
    } else if (array instanceof char[] chars) {
      made = MemorySegment.ofArray(chars);
    } else {
      made = MemorySegment.ofArray(new byte[0]);
    }
    segment = made;
    return made;
  }
}
