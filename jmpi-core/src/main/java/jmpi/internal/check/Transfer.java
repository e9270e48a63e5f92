package jmpi.internal.check;

import jmpi.Datatype;
import jmpi.PointToPoint;
import jmpi.internal.datatype.TypeSignature;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall;

/** The arguments of a send or a receive, as the program gave them. */
record Transfer(Scope scope, boolean outgoing, int rank, int tag, Datatype type, long count) {
  static Transfer ofSend(UserCall call) {
    return new Transfer(
        call.scope, true, call.destination, call.sendTag, call.sent.type(), call.sent.count());
  }

  static Transfer ofReceive(UserCall call) {
    return new Transfer(
        call.scope,
        false,
        call.source,
        call.receiveTag,
        call.received.type(),
        call.received.count());
  }

  /** Whether it names one rank that exists and one tag. */
  boolean isExact() {
    return rank >= 0 && rank < scope.size() && tag >= 0;
  }

  boolean accepts(int source, int messageTag) {
    return (rank == PointToPoint.ANY_SOURCE || rank == source)
        && (tag == PointToPoint.ANY_TAG || tag == messageTag);
  }

  long bytes() {
    return count * type.size();
  }

  @Override
  public String toString() {
    return " of %d x %s %s %s with %s on %s"
        .formatted(
            count,
            TypeSignature.describe(type),
            outgoing ? "to" : "from",
            rank < 0 ? "any rank" : "rank " + rank,
            tag < 0 ? "any tag" : "tag " + tag,
            scope.title());
  }
}
