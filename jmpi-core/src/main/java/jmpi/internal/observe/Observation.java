package jmpi.internal.observe;

import java.util.List;
import java.util.Optional;
import jmpi.Comm;
import jmpi.Request;
import jmpi.internal.comm.Intercomm;
import jmpi.internal.comm.Intracomm;
import jmpi.internal.comm.LinkDecorator;
import jmpi.internal.file.OpenFile;
import jmpi.internal.kernel.Link;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.messaging.Requests;
import jmpi.internal.messaging.Scope;
import jmpi.internal.window.SynchronizedWindow;

/** The observers of one rank, and the decorators that show them its calls. */
public final class Observation implements Observer, LinkDecorator {
  final Requests requests = new ObservedRequests(this);
  private final Observer[] observers;
  private final ThreadLocal<UserCall> calls = ThreadLocal.withInitial(() -> new UserCall(this));

  /** The first observer is the outermost: it sees a call begin first, and end last. */
  public Observation(List<Observer> observers) {
    this.observers = observers.toArray(new Observer[0]);
  }

  /** The decorator of a plain communicator, window or file; anything else as it is. */
  @SuppressWarnings(
      "unchecked") // The library returns those as the interfaces that decorators have.
  public <T> T decorateResult(T result) {
    return (T)
        switch (result) {
          case Intracomm plain -> new ObservedCommunicator(this, plain);
          case Intercomm plain -> new ObservedIntercommunicator(this, plain);
          case SynchronizedWindow plain -> new ObservedWindow(this, plain.scope, plain);
          case OpenFile plain -> new ObservedFile(this, plain.scope(), plain);
          case Optional<?> some when some.orElse(null) instanceof Comm ->
              some.map(this::decorateResult);
          case null, default -> result;
        };
  }

  @Override
  public Link decorate(int peer, Link link) {
    return new ObservedLink(link, peer, this);
  }

  Request decorate(Request request) {
    return new ObservedRequest(this, request);
  }

  /** A call to be filled in and begun: this thread's own, unless a callback is making it. */
  UserCall call(Scope scope, UserCall.Kind kind, UserCall.Form form, String name) {
    UserCall own = calls.get();
    return (own.isRunning() ? new UserCall(this) : own).reset(scope, kind, form, name);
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
