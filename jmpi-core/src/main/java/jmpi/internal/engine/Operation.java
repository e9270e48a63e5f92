package jmpi.internal.engine;

import jmpi.MpiException.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Something that a rank can wait for. It belongs to the engine's owner until it is done, and may
 * then be started again.
 */
public class Operation {
  /** Told of a completion by the engine's owner, who may start operations but must not wait. */
  public interface Listener {
    void completed(Operation operation);
  }

  /** Why an operation failed. */
  public record Failure(Kind kind, String detail, @Nullable Throwable cause) {
    public Failure(Kind kind, String detail) {
      this(kind, detail, null);
    }
  }

  boolean done;
  boolean cancelled;
  @Nullable Failure failure;
  @Nullable Listener listener;

  /** A thread that sleeps until this is done. */
  @Nullable Thread sleeper;

  /** Done as soon as this one is, for a thread that waits for any of several. */
  @Nullable Operation anyOf;

  /** Stands for any operation that succeeded at once. Nobody changes a done operation. */
  public static final Operation DONE = new Operation();

  /** Loaded though nothing has failed: the JIT inlines no method that names an unloaded class. */
  @SuppressWarnings("UnusedVariable")
  private static final Class<?> LOADED = Failure.class;

  static {
    DONE.done = true;
  }

  public final boolean isDone() {
    return done;
  }

  public final boolean isCancelled() {
    return cancelled;
  }

  public final @Nullable Failure failure() {
    return failure;
  }

  /** Sets the listener for this and every later run. */
  public final void listen(@Nullable Listener newListener) {
    listener = newListener;
  }

  /** Makes the operation pending again. */
  public final void reset() {
    done = false;
    cancelled = false;
    failure = null;
  }
}
