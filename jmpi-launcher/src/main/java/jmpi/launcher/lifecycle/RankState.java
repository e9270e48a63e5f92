package jmpi.launcher.lifecycle;

/**
 * How far a rank has come: through the first three in order, and from each to one way of ending.
 */
enum RankState {
  STARTING,
  /** It has called init. */
  RUNNING,
  /** It has closed the library, and stays for its peers. */
  CLOSED,
  EXITED_BEFORE_INIT,
  EXITED_UNCLOSED,
  EXITED_CLOSED;

  RankState afterInit() {
    return this == STARTING ? RUNNING : this;
  }

  RankState afterClose() {
    return hasExited() ? this : CLOSED;
  }

  RankState afterExit() {
    return this == STARTING
        ? EXITED_BEFORE_INIT
        : this == RUNNING ? EXITED_UNCLOSED : this == CLOSED ? EXITED_CLOSED : this;
  }

  boolean hasClosed() {
    return this == CLOSED || this == EXITED_CLOSED;
  }

  boolean hasExited() {
    return compareTo(CLOSED) > 0;
  }
}
