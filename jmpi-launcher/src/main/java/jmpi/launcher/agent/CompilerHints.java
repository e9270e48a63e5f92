package jmpi.launcher.agent;

import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the JIT from copying the library's long paths into every caller. Spinning ranks leave the
 * compiler little time, and each new kind of message would make it redo all those copies.
 */
final class CompilerHints {
  static final String PACKAGE = "jmpi.internal.";

  static final List<String> COMPILED_ONCE =
      List.of(
          "datatype.Bytes::copy",
          "engine.Engine::waitFor",
          "engine.Idling::rest",
          "engine.Outbox::pump",
          "transport.shm.RingLink::offer",
          "transport.shm.RingReader::deliver");

  private CompilerHints() {}

  static List<String> options() {
    List<String> options = new ArrayList<>(List.of("-XX:CompileCommand=quiet"));
    for (String method : COMPILED_ONCE) {
      options.add("-XX:CompileCommand=dontinline," + PACKAGE + method);
    }
    return options;
  }
}
