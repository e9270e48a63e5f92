package jmpi.internal.observe;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jmpi.Data;
import jmpi.PointToPoint;
import jmpi.Request;
import jmpi.internal.messaging.Scope;
import org.jspecify.annotations.Nullable;

/** Stands in for a window or a file, and shows its calls to the observers. */
public final class ObservedHandle implements InvocationHandler {
  /** The methods that only tell what the rank knows already. */
  private static final Set<String> QUERIES =
      Set.of("memory", "sharedMemory", "position", "byteOffset", "isAtomic");

  private static final Set<String> JOINT =
      Set.of(
          "Window.fence",
          "ParallelFile.setView",
          "ParallelFile.setSize",
          "ParallelFile.preallocate",
          "ParallelFile.readAtAll",
          "ParallelFile.writeAtAll",
          "ParallelFile.readAll",
          "ParallelFile.writeAll",
          "ParallelFile.seekShared",
          "ParallelFile.readOrdered",
          "ParallelFile.writeOrdered",
          "ParallelFile.setAtomic",
          "ParallelFile.sync");

  /** What a method's arguments mean: places in their list, or -1. */
  private record Role(
      String name, UserCall.Kind kind, UserCall.Form form, int sent, int received, int target) {}

  private final Object handle;
  private final Scope scope;
  private final Map<Method, Role> roles = new ConcurrentHashMap<>();

  private ObservedHandle(Object handle, Scope scope) {
    this.handle = handle;
    this.scope = scope;
  }

  /** The stand-in for a handle, whose own communicator has this scope. */
  public static <T> T of(Class<T> type, T handle, Scope scope) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, new ObservedHandle(handle, scope)));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A handle equals only itself.
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("equals")) {
      return proxy == arguments[0];
    }
    if (method.getDeclaringClass() == Object.class
        || QUERIES.contains(method.getName())
        || !scope.observes()) {
      return forward(method, arguments);
    }
    Role role = roles.computeIfAbsent(method, ObservedHandle::roleOf);
    UserCall call = scope.call(role.kind, role.form, role.name);
    call.subject = handle;
    call.sent = role.sent < 0 ? Data.empty() : (Data) arguments[role.sent];
    call.received = role.received < 0 ? Data.empty() : (Data) arguments[role.received];
    call.destination = role.target < 0 ? PointToPoint.NO_RANK : (int) arguments[role.target];
    try (var _ = call.begin()) {
      call.result = forward(method, arguments);
      call.returns();
      return call.result;
    }
  }

  private @Nullable Object forward(Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(handle, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  private static Role roleOf(Method method) {
    String name = method.getDeclaringClass().getSimpleName() + "." + method.getName();
    List<Class<?>> parameters = List.of(method.getParameterTypes());
    int first = parameters.indexOf(Data.class);
    int last = name.equals("Window.attach") ? -1 : parameters.lastIndexOf(Data.class);
    int target = parameters.indexOf(int.class);
    boolean reads = method.getName().matches("(read|startRead|get|startGet|compare).*");
    UserCall.Kind kind =
        JOINT.contains(name)
            ? UserCall.Kind.JOINT
            : last >= 0 && target >= 0 ? UserCall.Kind.ACCESS : UserCall.Kind.OTHER;
    return new Role(
        name,
        kind,
        method.getReturnType() == Request.class ? UserCall.Form.STARTED : UserCall.Form.BLOCKING,
        !reads ? last : first < last ? first : -1,
        reads ? last : -1,
        target);
  }
}
