package jmpi.internal.observe;

import java.util.List;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.messaging.Scope;

/**
 * The observers of one rank. An observed method asks {@link Scope#observes}, and if so has itself
 * called again inside a {@link UserCall}. That second time the answer is no, as it is for all that
 * the library calls on the program's behalf. A rank without observers has none of this.
 */
public final class Observation implements Observer {
  private final Observer[] observers;
  private final ThreadLocal<UserCall> calls = ThreadLocal.withInitial(() -> new UserCall(this));

  /** The first observer is the outermost: it sees a call begin first, and end last. */
  public Observation(List<Observer> observers) {
    this.observers = observers.toArray(new Observer[0]);
  }

  /** Whether this thread is in no call yet. */
  public boolean isOutside() {
    return !calls.get().isRunning();
  }

  /** This thread's call, to be filled in and begun. */
  public UserCall call(Scope scope, UserCall.Kind kind, UserCall.Form form, String name) {
    return calls.get().reset(scope, kind, form, name);
  }

  @Override
  public void started(Endpoint endpoint) {
    for (Observer observer : observers) {
      observer.started(endpoint);
    }
  }

  @Override
  public void begin(UserCall call) {
    for (Observer observer : observers) {
      observer.begin(call);
    }
  }

  @Override
  public void end(UserCall call) {
    for (int i = observers.length - 1; i >= 0; i--) {
      observers[i].end(call);
    }
  }

  @Override
  public void sent(int peer, long bytes) {
    for (Observer observer : observers) {
      observer.sent(peer, bytes);
    }
  }

  @Override
  public void closing() {
    for (Observer observer : observers) {
      observer.closing();
    }
  }

  @Override
  public void exiting() {
    for (Observer observer : observers) {
      observer.exiting();
    }
  }

  @Override
  public void asked(String topic, byte[] question) {
    for (Observer observer : observers) {
      observer.asked(topic, question);
    }
  }
}
