package jmpi.internal.transport.ofi;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;

/**
 * Gives the JVM its signal handlers back. Several providers install their own as they load or open
 * an endpoint, and take for a crash the SIGSEGV that a JVM raises in normal running.
 */
final class SignalGuard {
  /** The standard signals. Asking for SIGKILL or SIGSTOP merely fails. */
  private static final int SIGNALS = 32;

  /** More than any system's {@code struct sigaction}. */
  static final int ACTION_BYTES = 256;

  private SignalGuard() {}

  /** One thread at a time, or a second might save a provider's handlers and put those back. */
  static synchronized <T> T around(Supplier<T> action) {
    NativeFunction sigaction = NativeFunction.ofLibc("sigaction");
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment saved = arena.allocate((long) SIGNALS * ACTION_BYTES, Long.BYTES);
      for (long signal = 1; signal < SIGNALS; signal++) {
        sigaction.call(signal, 0, saved.address() + signal * ACTION_BYTES);
      }
      try {
        return action.get();
      } finally {
        for (long signal = 1; signal < SIGNALS; signal++) {
          sigaction.call(signal, saved.address() + signal * ACTION_BYTES, 0);
        }
      }
    }
  }
}
