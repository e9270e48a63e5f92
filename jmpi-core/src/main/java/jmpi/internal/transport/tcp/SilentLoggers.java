package jmpi.internal.transport.tcp;

import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Keeps our relocated copy of Netty from finding, starting or writing to the user's logging. */
final class SilentLoggers extends InternalLoggerFactory implements InvocationHandler {
  @Override
  protected InternalLogger newInstance(String name) {
    Class<?>[] types = {InternalLogger.class};
    return (InternalLogger)
        Proxy.newProxyInstance(InternalLogger.class.getClassLoader(), types, this);
  }

  @Override
  public @Nullable Object invoke(Object logger, Method method, Object @Nullable [] arguments) {
    return method.getReturnType() == boolean.class ? Boolean.FALSE : null;
  }
}
