package jmpi.launcher.agent;

import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the JIT from copying the library's long paths into every caller. Spinning ranks leave the
 * compiler little time, and each new kind of message would make it redo all those copies.
 */
final class CompilerHints {
  private static final String DONT_INLINE = "-XX:CompileCommand=dontinline,";

  static final List<String> COMPILED_ONCE =
      List.of(
          "jmpi.internal.datatype.Bytes::copy",
          "jmpi.internal.engine.Driver::waitFor",
          "jmpi.internal.engine.Idling::rest",
          "jmpi.internal.engine.Outbox::pump",
          "jmpi.internal.observe.CallSite::of",
          "jmpi.internal.profile.CallKind::sample",
          "jmpi.internal.profile.Profiler::begin",
          "jmpi.internal.profile.Profiler::end",
          "jmpi.internal.profile.SiteFinder::get",
          "jmpi.internal.transport.shm.RingLink::offer",
          "jmpi.internal.transport.shm.RingReader::deliver",
          "sun.nio.ch.SocketChannelImpl::read",
          "sun.nio.ch.SocketChannelImpl::write");

  /** Beside its system calls, inlining gains this package nothing. */
  private static final String NEVER_INLINED = "jmpi.internal.transport.tcp.*::*";

  private CompilerHints() {}

  static List<String> options() {
    List<String> options = new ArrayList<>(List.of("-XX:CompileCommand=quiet"));
    for (String method : COMPILED_ONCE) {
      options.add(DONT_INLINE + method);
    }
    options.add(DONT_INLINE + NEVER_INLINED);
    return options;
  }
}
