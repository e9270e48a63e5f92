package jmpi.internal.profile;

import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jmpi.internal.observe.CallSite;

/** Finds the program's line on this thread's stack, at a cost that does not grow with its depth. */
final class SiteFinder implements Supplier<String>, Function<Stream<StackFrame>, String> {
  private static final StackTraceElement[] NOWHERE = {};

  private final StackWalker walker = StackWalker.getInstance();

  @Override
  public String get() {
    return walker.walk(this);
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
