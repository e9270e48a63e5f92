package jmpi.queue.core;

/** One host of a queue, with a meter of how it has spent its time. Times are in milliseconds. */
public final class Host {
  final String name;

  /** None for a host that an earlier start had, and the last has not. */
  int slots;

  boolean own;
  int used;
  Power power = Power.ON;
  long since;
  long idleSince;

  /** How often in a row it has not done what it was switched to. */
  int failures;

  /** When its switch's command failed, if the last one did. */
  long refused = Long.MAX_VALUE;

  boolean silent;
  HostRules rules = HostRules.UNMANAGED;
  private long metered;
  private long onMillis;
  private long offMillis;
  private double busyMillis;

  Host(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  public int slots() {
    return slots;
  }

  public int used() {
    return used;
  }

  public boolean isOwn() {
    return own;
  }

  public Power power() {
    return power;
  }

  /** When it came into its power state. */
  public long since() {
    return since;
  }

  /** Whether it has stopped answering while it had ranks. It counts as off once they are gone. */
  public boolean isSilent() {
    return silent;
  }

  /** Whether jobs may have it, now or once it has been switched on. */
  boolean isUsable() {
    return rules.mode() != HostRules.Mode.DISABLED
        && !silent
        && (power == Power.ON
            || power == Power.STARTING
            || (power != Power.FAILED && rules.canStart()));
  }

  int free() {
    return power == Power.ON && isUsable() ? Math.max(0, slots - used) : 0;
  }

  boolean isIdle() {
    return used == 0 && free() > 0;
  }

  /** Books the time up to now. It is called before anything that the meter depends on changes. */
  void meter(long now) {
    long millis = slots == 0 ? 0 : now - metered;
    metered = now;
    if (power == Power.OFF || power == Power.FAILED) {
      offMillis += millis;
    } else if (millis > 0) {
      onMillis += millis;
      busyMillis += (double) millis * Math.min(used, slots) / slots;
    }
  }

  /** Leaves out the time for which no queue ran. */
  void resumeMeter(long now) {
    metered = now;
  }

  /** The modelled energy that it has used up to the last reading. */
  public double joulesUsed(Watts watts) {
    double aboveIdle = (watts.busy() - watts.idle()) * busyMillis;
    return (watts.idle() * onMillis + aboveIdle + watts.off() * offMillis) / 1000;
  }

  /** What it would have used beyond that, had it been idle instead of off. */
  public double joulesSaved(Watts watts) {
    return (watts.idle() - watts.off()) * offMillis / 1000;
  }
}
