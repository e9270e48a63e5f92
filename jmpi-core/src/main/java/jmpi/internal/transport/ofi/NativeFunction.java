package jmpi.internal.transport.ofi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Collections;

/**
 * A C function whose arguments are integers and pointers.
 *
 * <p>The JVM takes tens of milliseconds to link each signature, so all calls share the longest. On
 * 64-bit Linux the caller clears the stack, so a function ignores arguments beyond its own.
 */
@SuppressWarnings("restricted")
record NativeFunction(MemorySegment address) {
  static final MemorySegment ALL_MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, Collections.nCopies(9, JAVA_LONG).toArray(new MemoryLayout[0])));

  static NativeFunction at(long address) {
    return new NativeFunction(MemorySegment.ofAddress(address));
  }

  static NativeFunction ofLibc(String name) {
    return new NativeFunction(Linker.nativeLinker().defaultLookup().findOrThrow(name));
  }

  static String string(long pointer) {
    return pointer == 0 ? "" : ALL_MEMORY.getString(pointer);
  }

  /** Cast the result of a function that returns an {@code int}, since its upper half is garbage. */
  long call(long a, long b, long c, long d, long e, long f, long g, long h, long i) {
    try {
      return (long) CALL.invokeExact(address, a, b, c, d, e, f, g, h, i);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  long call(long a, long b, long c, long d, long e, long f) {
    return call(a, b, c, d, e, f, 0, 0, 0);
  }

  long call(long a, long b, long c, long d) {
    return call(a, b, c, d, 0, 0, 0, 0, 0);
  }

  long call(long a, long b, long c) {
    return call(a, b, c, 0, 0, 0, 0, 0, 0);
  }

  long call(long a) {
    return call(a, 0, 0, 0, 0, 0, 0, 0, 0);
  }
}
