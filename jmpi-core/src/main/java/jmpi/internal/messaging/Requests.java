package jmpi.internal.messaging;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Request;
import jmpi.internal.kernel.Compound;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Operation;
import org.jspecify.annotations.Nullable;

/** Waits for and tests several requests at once. */
public class Requests {
  static final Requests PLAIN = new Requests();

  /** How long {@link #abandon} waits for peers that are about to complete a collective. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  protected Requests() {}

  /** The instance that suits these requests. */
  public static Requests of(Request[] requests) {
    return requests.length == 0 ? PLAIN : ((BaseRequest) requests[0]).several();
  }

  public void awaitAll(Request[] requests) {
    settleAll(requests, true);
    finishAll(requests);
  }

  /** Ends requests whose peers may never come. Their failures are of no interest any more. */
  public static void abandon(Request[] requests) {
    for (Request request : requests) {
      request.cancel();
    }
    try {
      if (!of(requests).awaitAll(requests, GRACE)) {
        for (Request request : requests) {
          OperationRequest run = ((BaseRequest) request).run();
          if (run.operation instanceof Abandonable collective) {
            run.scope.engine.visit(collective::abandon);
          }
        }
        of(requests).awaitAll(requests);
      }
    } catch (MpiException expected) {
      // It is thrown only once all requests have ended.
    }
  }

  public boolean awaitAll(Request[] requests, Duration limit) {
    return PLAIN.testAll(requests)
        || (awaitWithin(requests, limit, true) && PLAIN.testAll(requests));
  }

  public int awaitAny(Request[] requests, Duration limit) {
    int found = PLAIN.any(requests, false);
    return found < 0 && awaitWithin(requests, limit, false) ? PLAIN.any(requests, false) : found;
  }

  public boolean testAll(Request[] requests) {
    boolean done = settleAll(requests, false);
    if (done) {
      finishAll(requests);
    }
    return done;
  }

  /**
   * Ends up to {@code most} complete requests, waiting for one if asked, and gives their places.
   */
  public int[] some(Request[] requests, int most, boolean wait) {
    Engine engine = engineOf(requests);
    if (engine == null) {
      return new int[0];
    }
    int[] complete;
    engine.enter();
    try {
      complete = complete(requests, most);
      if (complete.length == 0 && !wait) {
        engine.test(
            engine.reportsPolls ? new Compound(activeOperations(requests)) : new Operation());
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

  public final int any(Request[] requests, boolean wait) {
    int[] one = some(requests, 1, wait);
    return one.length == 0 ? -1 : one[0];
  }

  /** Returns whether all active requests, or else one of them, were done in time. Ends none. */
  private static boolean awaitWithin(Request[] requests, Duration limit, boolean all) {
    Engine engine = engineOf(requests);
    if (engine == null || !limit.isPositive()) {
      return engine == null;
    }
    try (TimeLimit timeUp = new TimeLimit(engine, limit)) {
      engine.enter();
      try {
        List<Operation> active = activeOperations(requests);
        return all
            ? active.stream().allMatch(each -> awaitOne(engine, List.of(each), timeUp))
            : active.isEmpty() || awaitOne(engine, active, timeUp);
      } finally {
        engine.leave();
      }
    }
  }

  private static boolean awaitOne(Engine engine, List<Operation> operations, TimeLimit timeUp) {
    List<Operation> either = new ArrayList<>(operations);
    either.add(timeUp);
    if (either.stream().noneMatch(each -> each.done)) {
      engine.awaitAny(either);
    }
    return operations.stream().anyMatch(each -> each.done);
  }

  /** Returns whether all are done. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean settleAll(Request[] requests, boolean wait) {
    Engine engine = null;
    try {
      for (Request request : requests) {
        OperationRequest run = ((BaseRequest) request).run();
        if (!run.needsEngine()) {
          continue;
        }
        if (engine == null) {
          run.scope.engine.enter();
          engine = run.scope.engine;
        } else if (engine != run.scope.engine) {
          throw ofDifferentRanks(run);
        }
        if (wait) {
          engine.await(run.operation);
        } else if (!engine.test(run.operation)) {
          return false;
        }
      }
      return true;
    } finally {
      if (engine != null) {
        engine.leave();
      }
    }
  }

  private static int[] complete(Request[] requests, int most) {
    int[] places = new int[most];
    int found = 0;
    for (int i = 0; i < requests.length && found < most; i++) {
      OperationRequest run = ((BaseRequest) requests[i]).run();
      if (run.active && run.operation.done) {
        places[found++] = i;
      }
    }
    return Arrays.copyOf(places, found);
  }

  private static List<Operation> activeOperations(Request[] requests) {
    List<Operation> operations = new ArrayList<>(requests.length);
    for (Request request : requests) {
      OperationRequest run = ((BaseRequest) request).run();
      if (run.active) {
        operations.add(run.operation);
      }
    }
    return operations;
  }

  /** Ends every request, even after one that failed, and then throws the first failure. */
  private static void finishAll(Request[] requests) {
    MpiException first = null;
    for (Request request : requests) {
      OperationRequest run = ((BaseRequest) request).run();
      try {
        if (run.active) {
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

  /** The engine of the active requests, if there are any. */
  @SuppressWarnings("ReferenceEquality")
  private static @Nullable Engine engineOf(Request[] requests) {
    Engine engine = null;
    for (Request request : requests) {
      OperationRequest run = ((BaseRequest) request).run();
      if (run.active) {
        if (engine != null && engine != run.scope.engine) {
          throw ofDifferentRanks(run);
        }
        engine = run.scope.engine;
      }
    }
    return engine;
  }

  private static MpiException ofDifferentRanks(OperationRequest run) {
    return run.scope.error(Kind.ARGUMENT, "the requests belong to different ranks");
  }
}
