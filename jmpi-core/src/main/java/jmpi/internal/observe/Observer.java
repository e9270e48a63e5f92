package jmpi.internal.observe;

import jmpi.internal.messaging.Endpoint;

/** Sees what one rank does. Any thread may call it, and several at once. */
public interface Observer {
  /** The rank can pass messages, and has made no call yet. */
  default void started(Endpoint endpoint) {}

  /** On the caller's thread, before a call that the program itself made. */
  default void begin(UserCall call) {}

  /** On the same thread after it, also if it threw. */
  default void end(UserCall call) {}

  /**
   * A message has left for a peer: the program's own, or a part of a collective or a window's
   * access. The caller owns the engine.
   */
  default void sent(int peer, long bytes) {}

  /** The program closes the library. What is {@link Job#report}ed now still reaches jmpirun. */
  default void closing() {}

  /** The JVM is exiting, perhaps before {@link #closing}. This is the last chance to report. */
  default void exiting() {}

  /** Word from this observer's other half in jmpirun, on the control thread. It must not wait. */
  default void asked(String topic, byte[] question) {}
}
