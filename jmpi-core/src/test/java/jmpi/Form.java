package jmpi;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/** The three forms of a collective, behind the blocking form's interface. */
enum Form {
  BLOCKING,
  NONBLOCKING,
  PERSISTENT;

  Collectives of(Collectives calls) {
    return of(
        Collectives.class,
        calls,
        CollectiveRequests.class,
        calls.nonblocking(),
        calls.persistent());
  }

  <T> T of(Class<T> type, T blocking, Class<?> requests, Object nonblocking, Object persistent) {
    if (this == BLOCKING) {
      return blocking;
    }
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> {
              try {
                Object request =
                    requests
                        .getMethod(method.getName(), method.getParameterTypes())
                        .invoke(this == PERSISTENT ? persistent : nonblocking, arguments);
                if (request instanceof PersistentRequest prepared) {
                  prepared.start();
                }
                ((Request) request).await();
                return null;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
