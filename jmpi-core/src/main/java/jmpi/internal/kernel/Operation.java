package jmpi.internal.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Something that a rank can wait for. It belongs to the engine's owner until it is done, and may
 * then be started again. Only the kernel writes its fields.
 */
public class Operation {
  /** Told of a completion by the engine's owner, who may start operations but must not wait. */
  public interface Listener {
    void completed(Operation operation);
  }

  /** Stands for any operation that succeeded at once. Nobody changes a done operation. */
  public static final Operation DONE = new Operation();

  static {
    DONE.done = true;
  }

  public boolean done;
  public boolean cancelled;
  public @Nullable Failure failure;

  /** Whether any of the next three has ever been set, so that a completion tests one field. */
  boolean watched;

  @Nullable Listener listener;

  /** A thread that sleeps until this is done. */
  @Nullable Thread sleeper;

  /** Done as soon as this one is, for a thread that waits for any of several. */
  @Nullable Operation anyOf;

  /** Sets the listener for this and every later run. */
  public final void listen(@Nullable Listener newListener) {
    listener = newListener;
    watched = true;
  }
}
