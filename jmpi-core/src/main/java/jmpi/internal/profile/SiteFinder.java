package jmpi.internal.profile;

import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jmpi.internal.observe.CallSite;

/**
 * Finds the program's line on this thread's stack. An exception's trace is taken by the JVM's own
 * code, so it costs a third of a {@link StackWalker}'s and gives the JIT nothing to do. But it
 * takes in the whole stack, so a program with deep ones gets the walker.
 */
final class SiteFinder implements Supplier<String>, Function<Stream<StackFrame>, String> {
  private static final StackTraceElement[] NOWHERE = {};

  private static final int DEEP = 80;

  private volatile boolean deep;

  @Override
  public String get() {
    if (deep) {
      return StackWalker.getInstance().walk(this);
    }
    StackTraceElement[] stack = new Throwable().getStackTrace();
    deep = stack.length > DEEP;
    return CallSite.of(stack).place();
  }

  @Override
  public String apply(Stream<StackFrame> stack) {
    for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
      StackFrame frame = frames.next();
      if (CallSite.isProgram(frame.getClassName())) {
        return CallSite.of(new StackTraceElement[] {frame.toStackTraceElement()}).place();
      }
    }
    return CallSite.of(NOWHERE).place();
  }
}
