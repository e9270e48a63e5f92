package jmpi.queue.core;

/** The power state of a host. Only one that is on has ranks. */
public enum Power {
  ON,
  STARTING,
  STOPPING,
  OFF,

  /** It did not come up, and is left alone until it answers. */
  FAILED
}
