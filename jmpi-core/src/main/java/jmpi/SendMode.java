package jmpi;

/** When a send is complete. */
public enum SendMode {
  /** When its data may be reused, which may or may not be before the receive starts. */
  STANDARD,
  /** Only once the receive has started. */
  SYNCHRONOUS,
  /** At once: the library keeps a copy, and needs no buffer attached. */
  BUFFERED,
  /** As a standard send; the caller knows that the receive has started. */
  READY
}
