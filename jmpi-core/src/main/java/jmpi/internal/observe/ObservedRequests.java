package jmpi.internal.observe;

import java.time.Duration;
import jmpi.Request;
import jmpi.internal.messaging.BaseRequest;
import jmpi.internal.messaging.Requests;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall.Form;
import jmpi.internal.observe.UserCall.Kind;
import org.jspecify.annotations.Nullable;

/** Shows the observers the calls on several requests, if any of those is active. */
final class ObservedRequests extends Requests {
  private final Observation observation;

  ObservedRequests(Observation observation) {
    this.observation = observation;
  }

  @Override
  public void awaitAll(Request[] requests) {
    Scope scope = scopeOf(requests);
    if (scope != null) {
      try (UserCall call = begin(scope, Kind.AWAIT, "awaitAll", requests)) {
        super.awaitAll(requests);
        call.returns();
      }
    }
  }

  @Override
  public boolean awaitAll(Request[] requests, Duration limit) {
    Scope scope = scopeOf(requests);
    if (scope == null) {
      return true;
    }
    String name = requests.length == 1 ? "await" : "awaitAll";
    try (UserCall call = begin(scope, Kind.POLL, name, requests)) {
      return call.returns(super.awaitAll(requests, limit));
    }
  }

  @Override
  public int awaitAny(Request[] requests, Duration limit) {
    Scope scope = scopeOf(requests);
    if (scope == null) {
      return -1;
    }
    try (UserCall call = begin(scope, Kind.POLL, "awaitAny", requests)) {
      return call.returns(super.awaitAny(requests, limit));
    }
  }

  @Override
  public boolean testAll(Request[] requests) {
    Scope scope = scopeOf(requests);
    if (scope == null) {
      return true;
    }
    try (UserCall call = begin(scope, Kind.POLL, "testAll", requests)) {
      return call.returns(super.testAll(requests));
    }
  }

  @Override
  public int[] some(Request[] requests, int most, boolean wait) {
    Scope scope = scopeOf(requests);
    if (scope == null) {
      return new int[0];
    }
    String name = most == 1 ? (wait ? "awaitAny" : "testAny") : (wait ? "awaitSome" : "testSome");
    try (UserCall call = begin(scope, Kind.POLL, name, requests)) {
      return call.returns(super.some(requests, most, wait));
    }
  }

  private UserCall begin(Scope scope, Kind kind, String name, Request[] requests) {
    return observation.call(scope, kind, Form.BLOCKING, name).on(requests).begin();
  }

  private static @Nullable Scope scopeOf(Request[] requests) {
    for (Request request : requests) {
      if (request.isActive()) {
        return ((BaseRequest) request).run().scope;
      }
    }
    return null;
  }
}
