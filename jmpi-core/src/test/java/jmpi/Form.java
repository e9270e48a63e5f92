package jmpi;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/** The three forms of a collective, each run to its end. */
enum Form {
  BLOCKING,
  NONBLOCKING,
  PERSISTENT;

  /** The calls that have all three forms. A topology has only some. */
  interface Calls {
    void barrier();

    void broadcast(Data data, int root);

    void reduce(Data in, Data out, Op op, int root);

    void allReduce(Data in, Data out, Op op);

    void allReduce(Data inPlace, Op op);

    void gather(Data in, Data out, int root);

    void gatherVarying(Data in, Data out, long[] counts, long[] offsets, int root);

    void scatter(Data in, Data out, int root);

    void scatterVarying(Data in, long[] counts, long[] offsets, Data out, int root);

    void allGather(Data in, Data out);

    void allGatherVarying(Data in, Data out, long[] counts, long[] offsets);

    void allToAll(Data in, Data out);

    void allToAll(Data[] in, Data[] out);

    void allToAllVarying(
        Data in, long[] inCounts, long[] inOffsets, Data out, long[] outCounts, long[] outOffsets);

    void reduceScatter(Data in, Data out, Op op);

    void reduceScatterVarying(Data in, Data out, long[] counts, Op op);

    void scan(Data in, Data out, Op op);

    void exclusiveScan(Data in, Data out, Op op);
  }

  Calls of(Collectives calls) {
    return this == BLOCKING
        ? through(Collectives.class, calls)
        : through(
            CollectiveRequests.class,
            this == PERSISTENT ? calls.persistent() : calls.nonblocking());
  }

  Calls of(Topology calls) {
    return this == BLOCKING
        ? through(Topology.class, calls)
        : through(
            NeighborRequests.class, this == PERSISTENT ? calls.persistent() : calls.nonblocking());
  }

  private static Calls through(Class<?> type, Object target) {
    return (Calls)
        Proxy.newProxyInstance(
            Calls.class.getClassLoader(),
            new Class<?>[] {Calls.class},
            (_, method, arguments) -> {
              try {
                Object result =
                    type.getMethod(method.getName(), method.getParameterTypes())
                        .invoke(target, arguments);
                if (result instanceof PersistentRequest prepared) {
                  prepared.start();
                }
                if (result instanceof Request request) {
                  request.await();
                }
                return null;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
