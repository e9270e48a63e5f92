package jmpi.launcher.agent;

import java.util.ArrayList;
import java.util.List;

/**
 * Has the JIT compile each of the library's paths once. Spinning ranks leave the compiler little
 * time, and left alone it would compile a path again within each method above it, and redo all
 * those copies for each new kind of message.
 */
final class CompilerHints {
  private static final String DONT_INLINE = "-XX:CompileCommand=dontinline,";
  private static final String SCALE_THRESHOLDS = "-XX:CompileCommand=CompileThresholdScaling,";

  /** Never copied into a caller. */
  static final List<String> COMPILED_ONCE =
      List.of(
          "jmpi.internal.datatype.Bytes::copy",
          "jmpi.internal.engine.Driver::waitFor",
          "jmpi.internal.engine.Idling::rest",
          "jmpi.internal.engine.Inbox::keep",
          "jmpi.internal.engine.Inbox::onEager",
          "jmpi.internal.engine.Outbox::control",
          "jmpi.internal.engine.Outbox::pump",
          "jmpi.internal.engine.Outbox::start",
          "jmpi.internal.engine.Outbox::trySend",
          "jmpi.internal.engine.Outbox::write",
          "jmpi.internal.engine.Protocol::onControl",
          "jmpi.internal.messaging.Messenger::receive",
          "jmpi.internal.messaging.Messenger::send",
          "jmpi.internal.messaging.Messenger::sendReceive",
          "jmpi.internal.messaging.Messenger::startReceive",
          "jmpi.internal.messaging.Messenger::startSend",
          "jmpi.internal.messaging.Requests::awaitAll",
          "jmpi.internal.observe.CallSite::of",
          "jmpi.internal.profile.CallKind::sample",
          "jmpi.internal.profile.Profiler::begin",
          "jmpi.internal.profile.Profiler::end",
          "jmpi.internal.profile.SiteFinder::get",
          "jmpi.internal.transport.shm.RingReader::deliver",
          "jmpi.internal.transport.shm.RingWriter::claimAhead",
          "jmpi.internal.transport.shm.RingWriter::writePayload",
          "sun.nio.ch.SocketChannelImpl::read",
          "sun.nio.ch.SocketChannelImpl::write");

  /** Where a program's calls come in. */
  static final List<String> ENTRANCES =
      List.of(
          "jmpi.internal.collective.Dispatcher::run",
          "jmpi.internal.messaging.Messenger::*",
          "jmpi.internal.messaging.Requests::*");

  /**
   * The other methods of these packages wait longer for the compiler. By then most are part of a
   * method above, and need no code of their own.
   */
  static final List<String> PATIENT_PACKAGES =
      List.of(
          "jmpi.internal.collective",
          "jmpi.internal.datatype",
          "jmpi.internal.engine",
          "jmpi.internal.matching",
          "jmpi.internal.messaging",
          "jmpi.internal.transport.shm",
          "jmpi.internal.transport.threads");

  /** With more, the JIT would count their profiles too young to use in the methods above. */
  private static final String PATIENCE = "4.0";

  /** Makes a program's lambdas, and is done with them by the time that it would be compiled. */
  private static final String LAMBDA_MAKER = "jdk.internal.classfile.impl.*::*,20.0";

  /** Beside its system calls, inlining gains this package nothing. */
  private static final String NEVER_INLINED = "jmpi.internal.transport.tcp.*::*";

  /**
   * Where JVMs take turns on the cores, a compiler's time comes out of the ranks'. So the optimiser
   * gets only what is 20 times hotter than usual, and a rank waits for its code instead of spending
   * its turns in the slow version. Left out if the user has set any such option.
   */
  private static final List<String> WHEN_TAKING_TURNS =
      List.of(
          "-XX:Tier4InvocationThreshold=100000",
          "-XX:Tier4MinInvocationThreshold=12000",
          "-XX:Tier4CompileThreshold=300000",
          "-XX:Tier4BackEdgeThreshold=800000",
          "-XX:-BackgroundCompilation");

  private CompilerHints() {}

  static List<String> options(JvmShare share, String usersOptions) {
    List<String> options = new ArrayList<>(List.of("-XX:CompileCommand=quiet"));
    for (String method : COMPILED_ONCE) {
      options.add(DONT_INLINE + method);
    }
    options.add(DONT_INLINE + NEVER_INLINED);
    options.add(SCALE_THRESHOLDS + LAMBDA_MAKER);
    if (!share.takesTurns()) {
      options.addAll(outermostFirst());
    } else if (!usersOptions.contains("Tier") && !usersOptions.contains("BackgroundCompilation")) {
      options.addAll(WHEN_TAKING_TURNS);
    }
    return options;
  }

  private static List<String> outermostFirst() {
    List<String> options = new ArrayList<>();
    for (String name : PATIENT_PACKAGES) {
      options.add(SCALE_THRESHOLDS + name + ".*::*," + PATIENCE);
    }
    // Of two commands for one method the later counts.
    for (List<String> methods : List.of(ENTRANCES, COMPILED_ONCE)) {
      for (String method : methods) {
        options.add(SCALE_THRESHOLDS + method + ",1.0");
      }
    }
    return options;
  }
}
