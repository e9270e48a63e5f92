package jmpi.miniapps.minimd;

import java.util.Arrays;

/** Where the time goes. Each moment counts towards one phase. */
@SuppressWarnings("EnumOrdinal") // An array of longs is updated without boxing.
final class Timers {
  enum Phase {
    FORCE,
    NEIGHBOURS,
    COMMUNICATION,
    /** The communication that comes with new lists: moving atoms and choosing ghosts. */
    MIGRATION,
    OTHER
  }

  private final long[] nanos = new long[Phase.values().length];
  private Phase current = Phase.OTHER;
  private long since = System.nanoTime();

  void enter(Phase phase) {
    long now = System.nanoTime();
    nanos[current.ordinal()] += now - since;
    current = phase;
    since = now;
  }

  void reset() {
    enter(Phase.OTHER);
    Arrays.fill(nanos, 0);
  }

  /** The seconds in a phase, up to the last change of phase. */
  double seconds(Phase phase) {
    return nanos[phase.ordinal()] * 1e-9;
  }

  double allCommunication() {
    return seconds(Phase.COMMUNICATION) + seconds(Phase.MIGRATION);
  }

  double total() {
    long sum = 0;
    for (long phase : nanos) {
      sum += phase;
    }
    return sum * 1e-9;
  }
}
