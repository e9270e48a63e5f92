package jmpi.queue.core;

/**
 * What the power settings say of one host.
 *
 * @param group its group's name, or nothing
 * @param wave on battery, hosts go off in the order of this number
 */
public record HostRules(
    String group,
    Mode mode,
    long idleMillis,
    boolean canStart,
    boolean canStop,
    int wave,
    Watts watts) {
  public static final HostRules UNMANAGED =
      new HostRules("", Mode.AUTOMATIC, Long.MAX_VALUE, false, false, 0, Watts.UNKNOWN);

  public enum Mode {
    AUTOMATIC,
    ALWAYS_ON,

    /** It gets no new ranks, and is never switched. */
    DISABLED
  }

  /** Whether it goes off when it is idle. */
  boolean sleeps() {
    return mode == Mode.AUTOMATIC && canStart && canStop;
  }
}
