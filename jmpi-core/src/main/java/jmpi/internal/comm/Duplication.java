package jmpi.internal.comm;

import java.util.function.Supplier;
import jmpi.Pending;
import jmpi.Request;
import org.jspecify.annotations.Nullable;

/** A communicator that can be made once its ranks have agreed on a context. */
public final class Duplication<T> implements Pending<T> {
  private final Request agreement;
  private final Supplier<T> maker;
  private @Nullable T made;

  public Duplication(Request agreement, Supplier<T> maker) {
    this.agreement = agreement;
    this.maker = maker;
  }

  @Override
  public Request request() {
    return agreement;
  }

  @Override
  public synchronized T await() {
    if (made == null) {
      agreement.await();
      made = maker.get();
    }
    return made;
  }
}
