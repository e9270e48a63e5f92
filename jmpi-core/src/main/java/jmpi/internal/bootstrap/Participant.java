package jmpi.internal.bootstrap;

import java.util.List;

/** What a job may ask of a running rank, from any thread. */
public interface Participant {
  /** Whether the process could end now without losing a message that this rank has sent. */
  boolean isDrained();

  /** Whether some of what this rank has sent has yet to leave it. */
  default boolean isWriting() {
    return false;
  }

  /** What this rank has been sent and has not received, once every rank has closed and written. */
  default List<Leftover> leftovers() {
    return List.of();
  }

  /** Makes every pending and later call fail, because the job is over. */
  void fail(String reason);

  /** Closes connections and ends the library's threads, once every rank has closed. */
  void release();

  /** Takes what a rank gave to {@link ProcessManager#post}. */
  default void posted(int peer, byte[] letter) {}

  /** Says that a rank has failed and the job goes on. Its process must have ended. */
  default void lost(int peer, String reason) {}

  /** Says that a rank which had closed and drained has been released. */
  default void left(int peer) {}

  /** Takes a question from an observer in jmpirun, and never waits. */
  default void asked(String topic, byte[] question) {}

  /** Says that the JVM is exiting, while the control channel is still open. */
  default void exiting() {}
}
