package jmpi.miniapps.common;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import jmpi.Communicator;
import jmpi.Op;
import org.jspecify.annotations.Nullable;

/** An untimed run, which lasts until the JIT compilers of all ranks have little left to do. */
final class WarmUp {
  /** Ends a pass in the middle of its steps, on all ranks at once. */
  static final class Over extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** A compilation counts only when it ends, so a window must outlast a long one. */
  private static final double WINDOW_SECONDS = 0.5;

  private static final long IDLE_MILLIS_PER_WINDOW = 25;
  private static final double LONGEST_SECONDS = 3;

  /** There is none in a JVM that only interprets. */
  private final @Nullable CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();

  private final double start = Run.seconds();
  private double windowStart = start;
  private long compiledBeforeWindow = compiledMillis();
  private boolean compilerIdle;
  private boolean stepping;

  /** Collective: call it after each step. */
  boolean isOver(Communicator world) {
    double now = Run.seconds();
    // The compiler may rest during a long set-up, with the steps' code still to come.
    if (!stepping || now - windowStart >= WINDOW_SECONDS) {
      long compiled = compiledMillis();
      compilerIdle |= stepping && compiled - compiledBeforeWindow <= IDLE_MILLIS_PER_WINDOW;
      compiledBeforeWindow = compiled;
      windowStart = now;
      stepping = true;
    }
    boolean busy = !compilerIdle && now - start < LONGEST_SECONDS;
    // The miniapps reduce doubles, so this gives the library's code no further case to compile.
    return world.allReduce(busy ? 1.0 : 0.0, Op.SUM) == 0;
  }

  private long compiledMillis() {
    return compiler == null ? 0 : compiler.getTotalCompilationTime();
  }
}
