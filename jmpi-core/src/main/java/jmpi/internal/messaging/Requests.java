package jmpi.internal.messaging;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Request;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Operation;
import org.jspecify.annotations.Nullable;

/** Waiting for and testing several requests at once. */
public final class Requests {
  private Requests() {}

  public static void awaitAll(Request[] requests) {
    Scope scope = scopeOf(requests);
    if (scope == null) {
      return;
    }
    if (scope.observes()) {
      ObservedRequests.awaitAll(scope, requests);
      return;
    }
    Engine engine = scope.engine();
    engine.enter();
    try {
      for (Request request : requests) {
        OperationRequest run = OperationRequest.of(request);
        if (run.isActive()) {
          engine.await(run.operation);
        }
      }
    } finally {
      engine.leave();
    }
    finishAll(requests);
  }

  public static boolean testAll(Request[] requests) {
    Scope scope = scopeOf(requests);
    if (scope == null) {
      return true;
    }
    if (scope.observes()) {
      return ObservedRequests.testAll(scope, requests);
    }
    Engine engine = scope.engine();
    engine.enter();
    try {
      for (Request request : requests) {
        if (request.isActive() && !engine.test(OperationRequest.of(request).operation)) {
          return false;
        }
      }
    } finally {
      engine.leave();
    }
    finishAll(requests);
    return true;
  }

  /**
   * Ends up to {@code most} complete requests, waiting for one if asked, and gives their places.
   */
  public static int[] some(Request[] requests, int most, boolean wait) {
    Scope scope = scopeOf(requests);
    if (scope == null) {
      return new int[0];
    }
    if (scope.observes()) {
      return ObservedRequests.some(scope, requests, most, wait);
    }
    Engine engine = scope.engine();
    int[] complete;
    engine.enter();
    try {
      complete = complete(requests, most);
      if (complete.length == 0 && !wait) {
        engine.test(new Operation());
        complete = complete(requests, most);
      }
      // The request that ends a wait may have been taken by its future.
      while (wait && complete.length == 0) {
        List<Operation> active = activeOperations(requests);
        if (active.isEmpty()) {
          break;
        }
        engine.awaitAny(active);
        complete = complete(requests, most);
      }
    } finally {
      engine.leave();
    }
    Request[] ended = new Request[complete.length];
    for (int i = 0; i < complete.length; i++) {
      ended[i] = requests[complete[i]];
    }
    finishAll(ended);
    return complete;
  }

  public static int any(Request[] requests, boolean wait) {
    int[] one = some(requests, 1, wait);
    return one.length == 0 ? -1 : one[0];
  }

  private static int[] complete(Request[] requests, int most) {
    int[] places = new int[most];
    int found = 0;
    for (int i = 0; i < requests.length && found < most; i++) {
      if (requests[i].isActive() && OperationRequest.of(requests[i]).operation.isDone()) {
        places[found++] = i;
      }
    }
    return Arrays.copyOf(places, found);
  }

  private static List<Operation> activeOperations(Request[] requests) {
    List<Operation> operations = new ArrayList<>(requests.length);
    for (Request request : requests) {
      if (request.isActive()) {
        operations.add(OperationRequest.of(request).operation);
      }
    }
    return operations;
  }

  /** Ends every request, even after one that failed, and then throws the first failure. */
  private static void finishAll(Request[] requests) {
    MpiException first = null;
    for (Request request : requests) {
      OperationRequest run = OperationRequest.of(request);
      try {
        if (run.isActive()) {
          run.finish();
        }
      } catch (MpiException e) {
        if (first == null) {
          first = e;
        } else {
          first.addSuppressed(e);
        }
      }
    }
    if (first != null) {
      throw first;
    }
  }

  /** The scope of one of the active requests, if there are any. */
  private static @Nullable Scope scopeOf(Request[] requests) {
    Scope scope = null;
    for (Request request : requests) {
      OperationRequest run = OperationRequest.of(request);
      if (run.isActive()) {
        if (scope != null && scope.engine() != run.scope.engine()) {
          throw run.scope.error(Kind.ARGUMENT, "the requests belong to different ranks");
        }
        scope = run.scope;
      }
    }
    return scope;
  }
}
