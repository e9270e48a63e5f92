package jmpi.internal.window;

import jmpi.Window;

/** A window that can be closed in two steps, as a file needs for its own. */
public sealed interface ClosingWindow extends Window permits SynchronizedWindow {
  /**
   * Refuses further calls and gives up any locks, and waits for nobody.
   *
   * @param problem if not empty, the {@code IO} error of every rank that waits for this one
   * @return whether there is anything to wait for: not if the window was closed or had failed
   */
  boolean leave(String problem);

  /** Waits until every rank has left, and all their accesses are finished. */
  void awaitOthers();

  /** The same, but returns at once if an exception is leaving the program's block. */
  void awaitOthersUnlessThrowing();
}
