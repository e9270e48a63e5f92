package jmpi.internal.window;

import static jmpi.PointToPoint.NO_RANK;

import java.util.Optional;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.Request;
import jmpi.Window;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Compound;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Operation;
import jmpi.internal.messaging.OperationRequest;
import jmpi.internal.messaging.Scope;
import jmpi.internal.messaging.Staging;
import jmpi.internal.reduction.Predefined;
import jmpi.internal.window.Call.Verb;
import org.jspecify.annotations.Nullable;

/** The half of a window that moves data. {@link SynchronizedWindow} adds the epochs around it. */
public abstract sealed class Accesses implements Window permits SynchronizedWindow {
  public final Scope scope;
  final Engine engine;
  final Layout layout;
  final Post post;
  final Origin origin;
  final Epochs epochs;
  volatile boolean closed;

  Accesses(Scope scope, Layout layout) {
    this.scope = scope;
    this.layout = layout;
    engine = scope.engine;
    post = new Post(scope);
    origin = new Origin(scope, post);
    epochs = new Epochs(scope);
  }

  /** One access as the user asked for it. */
  private record Access(Verb verb, View payload, View into, Predefined op, Datatype type) {
    static Access put(Data data, Datatype type) {
      return new Access(Verb.PUT, (View) data, View.EMPTY, Predefined.REPLACE, type);
    }

    static Access get(Data into, Datatype type) {
      return new Access(Verb.GET, View.EMPTY, (View) into, Predefined.NO_OP, type);
    }

    boolean reads() {
      return verb != Verb.PUT && verb != Verb.ACCUMULATE;
    }

    long bytes() {
      return (reads() ? into : payload).byteSize();
    }

    String name() {
      return reads() ? "read from" : "write to";
    }
  }

  @Override
  public final void put(Data data, int target, long displacement, Datatype targetType) {
    begin(Access.put(data, targetType), target, displacement, null);
  }

  @Override
  public final void get(Data into, int target, long displacement, Datatype targetType) {
    begin(Access.get(into, targetType), target, displacement, null);
  }

  @Override
  public final void accumulate(
      Data data, int target, long displacement, Datatype targetType, Op op) {
    begin(accumulation(data, targetType, op), target, displacement, null);
  }

  @Override
  public final void getAndAccumulate(
      Data data, Data before, int target, long displacement, Datatype targetType, Op op) {
    begin(fetching(data, before, targetType, op), target, displacement, null);
  }

  @Override
  public final void compareAndSwap(
      Data expected, Data replacement, Data before, int target, long displacement) {
    Datatype type = before.type();
    for (Data data : new Data[] {expected, replacement, before}) {
      if (!(type instanceof Primitive) || !data.type().equals(type) || data.count() != 1) {
        throw scope.error(
            Kind.TYPE,
            "compareAndSwap takes one primitive of one type each, not %s, %s and %s"
                .formatted(expected, replacement, before));
      }
    }
    View both = Staging.copyOf(View.concatenate(expected, replacement));
    Access swap = new Access(Verb.SWAP, both, (View) before, Predefined.REPLACE, type);
    begin(swap, target, displacement, null);
  }

  @Override
  public final Request startPut(Data data, int target, long displacement, Datatype targetType) {
    return request(Access.put(data, targetType), target, displacement);
  }

  @Override
  public final Request startGet(Data into, int target, long displacement, Datatype targetType) {
    return request(Access.get(into, targetType), target, displacement);
  }

  @Override
  public final Request startAccumulate(
      Data data, int target, long displacement, Datatype targetType, Op op) {
    return request(accumulation(data, targetType, op), target, displacement);
  }

  @Override
  public final Request startGetAndAccumulate(
      Data data, Data before, int target, long displacement, Datatype targetType, Op op) {
    return request(fetching(data, before, targetType, op), target, displacement);
  }

  /** Runs part of a call as the engine's owner. */
  final void owning(String call, Runnable action) {
    engine.enter();
    try {
      checkOpen(call);
      action.run();
    } finally {
      engine.leave();
    }
  }

  final void checkOpen(String call) {
    if (closed) {
      throw scope.error(Kind.CLOSED, "cannot " + call + ": the window has been closed");
    }
    scope.checkOpen(call);
  }

  final void checkRank(String call, int rank) {
    if (rank < 0 || rank >= scope.size()) {
      throw scope.error(
          Kind.RANK,
          "cannot " + call + " rank " + rank + ": the ranks are 0 to " + (scope.size() - 1));
    }
  }

  private Access accumulation(Data data, Datatype type, Op op) {
    if (!(op instanceof Predefined predefined) || predefined == Predefined.NO_OP) {
      throw scope.error(Kind.OPERATOR, "accumulate takes a predefined operator other than NO_OP");
    }
    if (predefined != Predefined.REPLACE && data.byteSize() > 0) {
      Optional<Datatype> element = Accumulation.elementOf(type);
      if (element.isEmpty() || !Accumulation.haveOneElement(type, data.type())) {
        throw scope.error(
            Kind.TYPE,
            "cannot accumulate %s into %s: both must be made of one and the same primitive or pair"
                .formatted(data, type));
      }
      // An operator that does not suit the type throws here, and not at the target.
      View none = View.EMPTY.as(element.get(), 0);
      predefined.apply(none, none);
    }
    return new Access(Verb.ACCUMULATE, (View) data, View.EMPTY, predefined, type);
  }

  private Access fetching(Data data, Data before, Datatype type, Op op) {
    if (op.equals(Predefined.NO_OP)) {
      return new Access(Verb.GET_ACCUMULATE, View.EMPTY, (View) before, Predefined.NO_OP, type);
    }
    if (before.byteSize() < data.byteSize()) {
      throw scope.error(Kind.TRUNCATED, "what " + data + " replace does not fit in " + before);
    }
    Access plain = accumulation(data, type, op);
    View into = ((View) before).as(Datatype.BYTE, data.byteSize());
    return new Access(Verb.GET_ACCUMULATE, plain.payload(), into, plain.op(), type);
  }

  private Request request(Access access, int target, long displacement) {
    Operation done = new Compound();
    begin(access, target, displacement, done);
    return new OperationRequest(scope, done);
  }

  private void begin(Access access, int target, long displacement, @Nullable Operation request) {
    engine.enter();
    try {
      checkOpen("access a window");
      boolean done = target == NO_RANK || issue(access, target, displacement, request);
      if (done && request != null) {
        engine.complete(request);
      }
    } finally {
      engine.leave();
    }
  }

  /** Returns whether the access is finished at this end, and has left the request alone. */
  private boolean issue(Access access, int target, long displacement, @Nullable Operation request) {
    checkRank(access.name(), target);
    scope.checkMemory(access.payload(), false, "an access");
    scope.checkMemory(access.into(), true, "an access");
    Call call =
        layout.call(
            scope, access.verb(), target, displacement, access.bytes(), access.op(), access.type());
    epochs.access(access.name(), target);
    if (call.bytes() == 0 || copyDirectly(access, call, target)) {
      return true;
    }
    View payload = Staging.readable(access.payload());
    if (!access.reads()) {
      origin.write(target, call, payload, request);
      return false;
    }
    if (!access.into().isConfined()) {
      origin.read(target, call, payload, access.into(), request);
      return false;
    }
    // Only this thread may write to confined memory, and it need not be the one that flushes.
    View copy = Staging.roomFor(access.into());
    Operation arrived = new Compound();
    origin.read(target, call, payload, copy, arrived);
    engine.await(arrived);
    scope.check(arrived);
    copy.copyTo(access.into());
    return true;
  }

  /** Atomic accesses always go through the target's server, which is what makes them so. */
  private boolean copyDirectly(Access access, Call call, int target) {
    View part = layout.nearby().get(target);
    if (part == null || (call.verb() != Verb.PUT && call.verb() != Verb.GET)) {
      return false;
    }
    View elements = part.as(call.type(), call.address(), call.count());
    if (access.reads()) {
      elements.copyTo(0, access.into(), 0, call.bytes());
    } else {
      access.payload().copyTo(0, elements, 0, call.bytes());
    }
    return true;
  }
}
