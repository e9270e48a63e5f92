package jmpi.internal.messaging;

import java.util.function.Supplier;
import jmpi.Pending;
import jmpi.Request;
import org.jspecify.annotations.Nullable;

/** A value that is made once, by the first caller that needs it after a request has ended. */
public final class PendingValue<T extends @Nullable Object> implements Pending<T> {
  private final Request request;
  private Supplier<T> maker;

  public PendingValue(Request request, Supplier<T> maker) {
    this.request = request;
    this.maker = maker;
  }

  @Override
  public Request request() {
    return request;
  }

  @Override
  public synchronized T await() {
    request.await();
    T made = maker.get();
    maker = new Made<>(made);
    return made;
  }

  /** Not a lambda, whose first use would delay a job's first duplicate. */
  private record Made<T extends @Nullable Object>(T get) implements Supplier<T> {}
}
