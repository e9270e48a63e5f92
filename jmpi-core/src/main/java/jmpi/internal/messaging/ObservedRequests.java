package jmpi.internal.messaging;

import java.util.concurrent.CompletableFuture;
import jmpi.Request;
import jmpi.Status;
import jmpi.internal.observe.UserCall;
import jmpi.internal.observe.UserCall.Form;
import jmpi.internal.observe.UserCall.Kind;

/** Waits for, tests and cancels requests in sight of the observers. */
final class ObservedRequests {
  private ObservedRequests() {}

  static Status await(OperationRequest request) {
    try (UserCall call = begin(request, Kind.AWAIT, "await")) {
      return call.returns(request.await());
    }
  }

  static boolean test(OperationRequest request) {
    try (UserCall call = begin(request, Kind.POLL, "test")) {
      return call.returns(request.test());
    }
  }

  static void cancel(OperationRequest request) {
    try (UserCall call = begin(request, Kind.CANCEL, "cancel")) {
      request.cancel();
      call.returns();
    }
  }

  static CompletableFuture<Status> toFuture(OperationRequest request) {
    try (UserCall call = begin(request, Kind.HAND_OVER, "toFuture")) {
      return call.returns(request.toFuture());
    }
  }

  static void awaitAll(Scope scope, Request[] requests) {
    try (UserCall call = scope.call(Kind.AWAIT, Form.BLOCKING, "awaitAll").on(requests).begin()) {
      Requests.awaitAll(requests);
      call.returns();
    }
  }

  static boolean testAll(Scope scope, Request[] requests) {
    try (UserCall call = scope.call(Kind.POLL, Form.BLOCKING, "testAll").on(requests).begin()) {
      return call.returns(Requests.testAll(requests));
    }
  }

  static int[] some(Scope scope, Request[] requests, int most, boolean wait) {
    String name = most == 1 ? (wait ? "awaitAny" : "testAny") : (wait ? "awaitSome" : "testSome");
    try (UserCall call = scope.call(Kind.POLL, Form.BLOCKING, name).on(requests).begin()) {
      return call.returns(Requests.some(requests, most, wait));
    }
  }

  private static UserCall begin(OperationRequest request, Kind kind, String name) {
    return request.scope.call(kind, Form.BLOCKING, name).on(request).begin();
  }
}
