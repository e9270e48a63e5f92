package jmpi.internal.messaging;

import static jmpi.PointToPoint.ANY_SOURCE;
import static jmpi.PointToPoint.ANY_TAG;
import static jmpi.PointToPoint.NO_RANK;

import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;

/** Checks the arguments of point-to-point calls, and words the errors. */
public final class Arguments {
  private Arguments() {}

  public static View checkSend(Scope scope, View view, int destination, int tag) {
    boolean rankFits = isRank(scope, destination);
    if (!rankFits || tag < 0 || !scope.isOpen() || Scope.memoryProblem(view, false) != null) {
      throw refusal(scope, "send " + view + " to", view, false, destination, rankFits, tag);
    }
    return view;
  }

  public static View checkReceive(Scope scope, View view, int source, int tag) {
    boolean rankFits = isRank(scope, source) || source == ANY_SOURCE;
    boolean tagFits = tag >= 0 || tag == ANY_TAG;
    if (!rankFits || !tagFits || !scope.isOpen() || Scope.memoryProblem(view, true) != null) {
      String call = view == View.EMPTY ? "receive from" : "receive " + view + " from";
      throw refusal(scope, call, view, true, source, rankFits, tag);
    }
    return view;
  }

  private static boolean isRank(Scope scope, int rank) {
    return (rank >= 0 && rank < scope.size()) || rank == NO_RANK;
  }

  private static MpiException refusal(
      Scope scope, String call, View view, boolean written, int peer, boolean rankFits, int tag) {
    String peerName =
        peer == ANY_SOURCE ? "any rank" : peer == NO_RANK ? "no rank" : "rank " + peer;
    String tagName = tag == ANY_TAG ? "any tag" : "tag " + tag;
    String cannot = "cannot " + call + " " + peerName + " with " + tagName + ": ";
    if (!scope.isOpen()) {
      return scope.refusal(cannot);
    }
    if (!rankFits) {
      return scope.error(Kind.RANK, cannot + "the ranks are 0 to " + (scope.size() - 1));
    }
    String problem = Scope.memoryProblem(view, written);
    return problem != null
        ? scope.error(Kind.BUFFER, cannot + problem)
        : scope.error(Kind.TAG, cannot + "a tag is 0 or more");
  }
}
