package jmpi.internal.bootstrap;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes SIGTERM away from the JVM. A shutdown hook would not do: it cannot tell SIGTERM from
 * Ctrl-C, and the program's own hooks would run while it still computes.
 */
public final class TermSignal implements InvocationHandler {
  /** The status of a JVM that SIGTERM ends. */
  public static final int STATUS = 128 + 15;

  private final BooleanSupplier handler;

  private TermSignal(BooleanSupplier handler) {
    this.handler = handler;
  }

  /**
   * From now on SIGTERM calls the handler, and ends the JVM as usual if that gives false. Nothing
   * changes in a runtime without the module jdk.unsupported, or under {@code -Xrs}.
   */
  public static void handle(BooleanSupplier handler) {
    try {
      // By reflection, since javac's warning about these classes cannot be turned off.
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> callback = Class.forName("sun.misc.SignalHandler");
      Object proxy =
          Proxy.newProxyInstance(
              TermSignal.class.getClassLoader(),
              new Class<?>[] {callback},
              new TermSignal(handler));
      Object term = signal.getConstructor(String.class).newInstance("TERM");
      signal.getMethod("handle", signal, callback).invoke(null, term, proxy);
    } catch (ReflectiveOperationException ignored) {
      // The last checkpoint is still whole.
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    if (method.getDeclaringClass() == Object.class) {
      return method.invoke(this, arguments);
    }
    if (!handler.getAsBoolean()) {
      Runtime.getRuntime().exit(STATUS);
    }
    return null;
  }
}
