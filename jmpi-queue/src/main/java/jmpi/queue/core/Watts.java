package jmpi.queue.core;

/** What a host draws with all of its slots in use, with none, and when it is off. */
public record Watts(double busy, double idle, double off) {
  public static final Watts UNKNOWN = new Watts(0, 0, 0);
}
