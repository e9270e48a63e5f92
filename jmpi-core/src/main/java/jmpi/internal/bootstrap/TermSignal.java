package jmpi.internal.bootstrap;

import java.util.function.BooleanSupplier;

/**
 * Takes SIGTERM away from the JVM. A shutdown hook would not do: it cannot tell SIGTERM from
 * Ctrl-C, and the program's own hooks would run while it still computes.
 */
public final class TermSignal {
  /** The status of a JVM that SIGTERM ends. */
  public static final int STATUS = 128 + 15;

  private TermSignal() {}

  /** From now on SIGTERM calls the handler, and ends the JVM as usual if that gives false. */
  public static void handle(BooleanSupplier handler) {
    SignalAction.set(
        "TERM",
        () -> {
          if (!handler.getAsBoolean()) {
            Runtime.getRuntime().exit(STATUS);
          }
        });
  }
}
