package jmpi.internal.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import jmpi.Data;
import jmpi.MpiException.Kind;
import jmpi.PointToPoint;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Compound;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Operation;
import jmpi.internal.messaging.Scope;
import jmpi.internal.messaging.ScopedReceive;
import jmpi.internal.window.Call.Verb;

/**
 * The target's side of a window, run by whichever thread drives the engine. It takes the next call
 * only when the last one's answer has left, so calls are atomic and each origin's stay in order.
 */
final class Server {
  static final int MAX_COMPLAINT_BYTES = 256;

  private final Scope scope;
  private final Post post;
  private final Regions regions;
  private final Runnable whenAllLeft;
  private final Runnable release;
  private final LockQueue lock;

  private final Operation stopped = new Compound();

  /** For each origin, why the first of its writes since its last flush failed. */
  private final Map<Integer, String> complaints = new HashMap<>();

  private int ranksLeft;
  private String firstProblem = "";

  /** Rank 0 runs {@code whenAllLeft}, and after that each rank runs {@code release}. */
  Server(Scope scope, Post post, Regions regions, Runnable whenAllLeft, Runnable release) {
    this.scope = scope;
    this.post = post;
    this.regions = regions;
    this.whenAllLeft = whenAllLeft;
    this.release = release;
    lock = new LockQueue(origin -> post.send(origin, Post.GRANT, View.EMPTY));
  }

  /** Done once no call can come any more. */
  Operation stopped() {
    return stopped;
  }

  /** From now on a lost rank fails the whole window, since it may have held a lock. */
  void start() {
    scope.endpoint().recovery().failWhollyOnLoss(scope);
    scope.tagsServedAfterClose = Post.POSTED;
    listen();
  }

  private void listen() {
    IncomingCall incoming = new IncomingCall(regions);
    ScopedReceive receive =
        post.receive(PointToPoint.ANY_SOURCE, Post.CALL, incoming, Long.MAX_VALUE);
    scope.engine.listen(receive, _ -> serve(receive, incoming));
  }

  private void serve(ScopedReceive receive, IncomingCall incoming) {
    Failure failure = receive.failure;
    if (failure != null) {
      if (failure.kind() == Kind.PEER_LOST) {
        scope.engine.fail(stopped, failure);
      } else {
        listen();
      }
      return;
    }
    int origin = receive.source();
    Verb verb = incoming.call().verb();
    switch (verb) {
      case PUT, ACCUMULATE -> {
        String problem = incoming.problem();
        if (problem != null) {
          complaints.putIfAbsent(origin, problem);
        }
        listen();
      }
      case GET, GET_ACCUMULATE, SWAP -> answer(origin, incoming.answer());
      case FLUSH -> answer(origin, complaintTo(origin));
      case LOCK_SHARED, LOCK_EXCLUSIVE -> {
        lock.ask(origin, verb == Verb.LOCK_EXCLUSIVE);
        listen();
      }
      case UNLOCK -> {
        lock.release();
        answer(origin, complaintTo(origin));
      }
      case LEAVE -> {
        onLeave(incoming.text());
        listen();
      }
      case STOP -> onStop(incoming.text());
    }
  }

  private void answer(int origin, View data) {
    Post.then(post.send(origin, Post.ANSWER, data), _ -> listen());
  }

  private View complaintTo(int origin) {
    String complaint = complaints.remove(origin);
    if (complaint == null) {
      return View.EMPTY;
    }
    byte[] text = complaint.getBytes(UTF_8);
    return (View) Data.of(text, 0, Math.min(text.length, MAX_COMPLAINT_BYTES));
  }

  private void onLeave(String problem) {
    firstProblem = firstProblem.isEmpty() ? problem : firstProblem;
    if (++ranksLeft == scope.size()) {
      whenAllLeft.run();
      for (int rank = 0; rank < scope.size(); rank++) {
        post.tell(rank, Verb.STOP, firstProblem);
      }
    }
  }

  private void onStop(String problem) {
    release.run();
    if (problem.isEmpty()) {
      scope.engine.complete(stopped);
    } else {
      scope.engine.fail(stopped, new Failure(Kind.IO, problem));
    }
  }
}
