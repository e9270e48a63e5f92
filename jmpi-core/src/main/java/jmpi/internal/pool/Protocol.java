package jmpi.internal.pool;

import java.io.ObjectInputFilter;
import java.io.Serializable;
import java.util.Objects;
import jmpi.Codec;
import org.jspecify.annotations.Nullable;

/** The messages between the manager and a worker. Both count the worker's tasks from 1. */
final class Protocol {
  static final int MANAGER = 0;

  /** The tag of a serialised {@code Callable}. An empty message stops the worker. */
  static final int TASK = 0;

  /** The tag of a serialised {@link Outcome}, one for each task. */
  static final int OUTCOME = 1;

  /** The tag of the number of a task to interrupt, which may overtake that task. */
  static final int INTERRUPT = 2;

  /** As a task's number: no more interrupts will come. */
  static final long NO_MORE = -1;

  private record Parcel(@Nullable Object content) implements Serializable {}

  /** The ranks of a job trust each other, so only the JVM's own filter limits the classes. */
  private static final Codec<Parcel> CODEC =
      Codec.serialized(
          Parcel.class,
          ObjectInputFilter.merge(
              _ -> ObjectInputFilter.Status.ALLOWED, ObjectInputFilter.Config.getSerialFilter()));

  private Protocol() {}

  static byte[] encode(Object content) {
    return CODEC.encode(new Parcel(content));
  }

  static Object decode(byte[] bytes) {
    return Objects.requireNonNull(CODEC.decode(bytes).content());
  }
}
