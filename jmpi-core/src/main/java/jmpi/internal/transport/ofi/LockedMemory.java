package jmpi.internal.transport.ofi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The limit on memory that a device may pin, {@code ulimit -l}. */
final class LockedMemory {
  /** RxM pins two pools of 17 MiB. jmpi's buffers take up to 14 more. */
  static final long NEEDED_BYTES = 64 << 20;

  static final int RLIMIT_MEMLOCK = 8;

  private LockedMemory() {}

  /** Whether the limit is below the need. A privileged process may still exceed it. */
  static boolean isLow() {
    return Long.compareUnsigned(limit(), NEEDED_BYTES) < 0;
  }

  /** Whether the device will pin all that a rank needs. */
  static boolean suffices(Registrar registrar) {
    try (Arena arena = Arena.ofConfined()) {
      long memory = arena.allocate(NEEDED_BYTES).address();
      long region = registrar.register(memory, NEEDED_BYTES, Fi.FI_RECV);
      if (region > 0) {
        registrar.close(region);
      }
      return region > 0;
    }
  }

  static String advice() {
    return ("ulimit -l lets a rank lock %d KiB of memory, and it needs %d KiB; raise memlock in"
            + " /etc/security/limits.conf, or LimitMEMLOCK of the service that starts the ranks")
        .formatted(limit() >> 10, NEEDED_BYTES >> 10);
  }

  private static long limit() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment softAndHard = arena.allocate(JAVA_LONG, 2);
      NativeFunction.ofLibc("getrlimit").call(RLIMIT_MEMLOCK, softAndHard.address(), 0);
      return softAndHard.get(JAVA_LONG, 0);
    }
  }
}
