package jmpi.internal.observe;

import java.lang.foreign.MemorySegment;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Op;
import jmpi.PointToPoint;
import jmpi.Request;
import jmpi.Window;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall.Form;
import jmpi.internal.observe.UserCall.Kind;

/** Shows a window's calls to the observers, but for those that only tell what the rank knows. */
public final class ObservedWindow implements Window {
  private final Observation observation;
  private final Scope scope;
  private final Window plain;

  ObservedWindow(Observation observation, Scope scope, Window plain) {
    this.observation = observation;
    this.scope = scope;
    this.plain = plain;
  }

  @Override
  public MemorySegment memory() {
    return plain.memory();
  }

  @Override
  public MemorySegment sharedMemory(int rank) {
    return plain.sharedMemory(rank);
  }

  @Override
  public long attach(Data memory) {
    try (UserCall call = other("Window.attach", PointToPoint.NO_RANK)) {
      return call.returns(plain.attach(memory));
    }
  }

  @Override
  public void detach(long displacement) {
    try (UserCall call = other("Window.detach", PointToPoint.NO_RANK)) {
      plain.detach(displacement);
      call.returns();
    }
  }

  @Override
  public void put(Data data, int target, long displacement, Datatype targetType) {
    try (UserCall call = access("Window.put", Form.BLOCKING, data, Data.empty(), target)) {
      plain.put(data, target, displacement, targetType);
      call.returns();
    }
  }

  @Override
  public void get(Data into, int target, long displacement, Datatype targetType) {
    try (UserCall call = access("Window.get", Form.BLOCKING, Data.empty(), into, target)) {
      plain.get(into, target, displacement, targetType);
      call.returns();
    }
  }

  @Override
  public void accumulate(Data data, int target, long displacement, Datatype targetType, Op op) {
    try (UserCall call = access("Window.accumulate", Form.BLOCKING, data, Data.empty(), target)) {
      plain.accumulate(data, target, displacement, targetType, op);
      call.returns();
    }
  }

  @Override
  public void getAndAccumulate(
      Data data, Data before, int target, long displacement, Datatype targetType, Op op) {
    try (UserCall call = access("Window.getAndAccumulate", Form.BLOCKING, data, before, target)) {
      plain.getAndAccumulate(data, before, target, displacement, targetType, op);
      call.returns();
    }
  }

  @Override
  public Request startPut(Data data, int target, long displacement, Datatype targetType) {
    try (UserCall call = access("Window.startPut", Form.STARTED, data, Data.empty(), target)) {
      return observation.decorate(
          call.returns(plain.startPut(data, target, displacement, targetType)));
    }
  }

  @Override
  public Request startGet(Data into, int target, long displacement, Datatype targetType) {
    try (UserCall call = access("Window.startGet", Form.STARTED, Data.empty(), into, target)) {
      return observation.decorate(
          call.returns(plain.startGet(into, target, displacement, targetType)));
    }
  }

  @Override
  public Request startAccumulate(
      Data data, int target, long displacement, Datatype targetType, Op op) {
    try (UserCall call =
        access("Window.startAccumulate", Form.STARTED, data, Data.empty(), target)) {
      return observation.decorate(
          call.returns(plain.startAccumulate(data, target, displacement, targetType, op)));
    }
  }

  @Override
  public Request startGetAndAccumulate(
      Data data, Data before, int target, long displacement, Datatype targetType, Op op) {
    try (UserCall call =
        access("Window.startGetAndAccumulate", Form.STARTED, data, before, target)) {
      return observation.decorate(
          call.returns(
              plain.startGetAndAccumulate(data, before, target, displacement, targetType, op)));
    }
  }

  @Override
  public void compareAndSwap(
      Data expected, Data replacement, Data before, int target, long displacement) {
    try (UserCall call = access("Window.compareAndSwap", Form.BLOCKING, expected, before, target)) {
      plain.compareAndSwap(expected, replacement, before, target, displacement);
      call.returns();
    }
  }

  @Override
  public void fence() {
    try (UserCall call = joint("Window.fence")) {
      plain.fence();
      call.returns();
    }
  }

  @Override
  public void lock(Lock lock, int target) {
    try (UserCall call = other("Window.lock", target)) {
      plain.lock(lock, target);
      call.returns();
    }
  }

  @Override
  public void unlock(int target) {
    try (UserCall call = other("Window.unlock", target)) {
      plain.unlock(target);
      call.returns();
    }
  }

  @Override
  public void flush(int target) {
    try (UserCall call = other("Window.flush", target)) {
      plain.flush(target);
      call.returns();
    }
  }

  @Override
  public void flushLocal(int target) {
    try (UserCall call = other("Window.flushLocal", target)) {
      plain.flushLocal(target);
      call.returns();
    }
  }

  @Override
  public void post(int... origins) {
    try (UserCall call = other("Window.post", PointToPoint.NO_RANK)) {
      plain.post(origins);
      call.returns();
    }
  }

  @Override
  public void start(int... targets) {
    try (UserCall call = other("Window.start", PointToPoint.NO_RANK)) {
      plain.start(targets);
      call.returns();
    }
  }

  @Override
  public void complete() {
    try (UserCall call = other("Window.complete", PointToPoint.NO_RANK)) {
      plain.complete();
      call.returns();
    }
  }

  @Override
  public void awaitOrigins() {
    try (UserCall call = other("Window.awaitOrigins", PointToPoint.NO_RANK)) {
      plain.awaitOrigins();
      call.returns();
    }
  }

  @Override
  public boolean testOrigins() {
    try (UserCall call = other("Window.testOrigins", PointToPoint.NO_RANK)) {
      return call.returns(plain.testOrigins());
    }
  }

  @Override
  public void lockAll() {
    try (UserCall call = other("Window.lockAll", PointToPoint.NO_RANK)) {
      plain.lockAll();
      call.returns();
    }
  }

  @Override
  public void unlockAll() {
    try (UserCall call = other("Window.unlockAll", PointToPoint.NO_RANK)) {
      plain.unlockAll();
      call.returns();
    }
  }

  @Override
  public void flushAll() {
    try (UserCall call = other("Window.flushAll", PointToPoint.NO_RANK)) {
      plain.flushAll();
      call.returns();
    }
  }

  @Override
  public void flushLocalAll() {
    try (UserCall call = other("Window.flushLocalAll", PointToPoint.NO_RANK)) {
      plain.flushLocalAll();
      call.returns();
    }
  }

  @Override
  public void sync() {
    try (UserCall call = other("Window.sync", PointToPoint.NO_RANK)) {
      plain.sync();
      call.returns();
    }
  }

  @Override
  public void closeCollectively() {
    try (UserCall call = other("Window.closeCollectively", PointToPoint.NO_RANK)) {
      plain.closeCollectively();
      call.returns();
    }
  }

  @Override
  public void close() {
    try (UserCall call = other("Window.close", PointToPoint.NO_RANK)) {
      plain.close();
      call.returns();
    }
  }

  private UserCall access(String name, Form form, Data sent, Data received, int target) {
    UserCall call =
        observation.call(scope, Kind.ACCESS, form, name).of(plain).moving(sent, received);
    call.destination = target;
    return call.begin();
  }

  private UserCall joint(String name) {
    return observation.call(scope, Kind.JOINT, Form.BLOCKING, name).of(plain).begin();
  }

  private UserCall other(String name, int target) {
    UserCall call = observation.call(scope, Kind.OTHER, Form.BLOCKING, name).of(plain);
    call.destination = target;
    return call.begin();
  }
}
