package jmpi.internal.bootstrap;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** What the JVM does on a signal. */
public final class SignalAction implements InvocationHandler {
  private final Runnable action;

  private SignalAction(Runnable action) {
    this.action = action;
  }

  /**
   * From now on a signal, such as {@code TERM}, runs the action. Nothing changes on a system that
   * lacks the signal, in a runtime without the module jdk.unsupported, or under {@code -Xrs}.
   */
  public static void set(String name, Runnable action) {
    try {
      // By reflection, since javac's warning about these classes cannot be turned off.
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> callback = Class.forName("sun.misc.SignalHandler");
      Object proxy =
          Proxy.newProxyInstance(
              SignalAction.class.getClassLoader(),
              new Class<?>[] {callback},
              new SignalAction(action));
      signal
          .getMethod("handle", signal, callback)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
    } catch (ReflectiveOperationException ignored) {
      // The signal keeps its usual effect.
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    if (method.getDeclaringClass() == Object.class) {
      return method.invoke(this, arguments);
    }
    action.run();
    return null;
  }
}
