package jmpi.internal.codec;

import jmpi.Codec;
import jmpi.Comm;
import jmpi.MpiException.Kind;
import jmpi.Pending;
import jmpi.Request;
import jmpi.Status;
import jmpi.internal.collective.CollectiveCalls;
import jmpi.internal.datatype.UnsizedArray;
import jmpi.internal.messaging.ClaimedMessage;
import jmpi.internal.messaging.PendingValue;
import jmpi.internal.messaging.Scope;
import org.jspecify.annotations.Nullable;

/** The nonblocking receive of an object: a plain one, so it keeps its place in MPI's order. */
public final class ObjectMessages {
  private ObjectMessages() {}

  public static <T extends @Nullable Object> Pending<T> startReceive(
      Comm ranks, Codec<T> codec, int source, int tag) {
    Scope scope = CollectiveCalls.scopeOf(ranks);
    UnsizedArray<byte[]> buffer = new UnsizedArray<>(byte[].class);
    Request request = ranks.startReceive(buffer.placeholder(), source, tag);
    return new PendingValue<>(
        request,
        () -> {
          Status status = request.await();
          if (status.isCancelled() || source == Comm.NO_RANK) {
            String why = status.isCancelled() ? "its receive was cancelled" : "NO_RANK sends none";
            throw scope.error(Kind.STATE, "no object has arrived: " + why);
          }
          return ClaimedMessage.decode(scope, status, codec, buffer.array());
        });
  }
}
