package jmpi.internal.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import jmpi.Data;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Compound;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Operation;
import jmpi.internal.kernel.Receive;
import jmpi.internal.messaging.Scope;
import jmpi.internal.window.Call.Verb;
import org.jspecify.annotations.Nullable;

/** The calls that a rank has under way in one window. The caller owns the engine. */
final class Origin {
  private final Scope scope;
  private final Engine engine;
  private final Post post;

  /** The messages to and from each target that are not done. */
  private final int[] pending;

  private int allPending;

  /** The targets that have been written to since they last confirmed a flush. */
  private final BitSet unconfirmed = new BitSet();

  private final List<Operation> waiters = new ArrayList<>();
  private @Nullable Failure unreported;

  /** While this rank has yet to say that it leaves, the problem that it will tell of, or "". */
  private @Nullable String leaving;

  Origin(Scope scope, Post post) {
    this.scope = scope;
    this.engine = scope.engine;
    this.post = post;
    pending = new int[scope.size()];
  }

  /** Sends a call that has no answer. Completes the request, if any, once the payload has left. */
  void write(int target, Call call, View payload, @Nullable Operation request) {
    unconfirmed.set(target);
    track(target, post.call(target, call, payload), request, () -> null);
  }

  /** Sends a call that reads. Completes the request, if any, once the answer is here. */
  void read(int target, Call call, View payload, View into, @Nullable Operation request) {
    Receive answer = post.receive(target, Post.ANSWER, into, call.bytes());
    track(
        target,
        answer,
        request,
        () -> {
          if (answer.bytes == call.bytes()) {
            return null;
          }
          String elements = call.count() + " x " + call.type() + " at byte " + call.address();
          return refusal(target, "its window has no memory for " + elements);
        });
    track(target, post.call(target, call, payload), null, () -> null);
  }

  /** Returns once the target has granted the lock. */
  void lock(int target, boolean exclusive) {
    Receive grant = post.receive(target, Post.GRANT, View.EMPTY, 0);
    post.call(target, exclusive ? Verb.LOCK_EXCLUSIVE : Verb.LOCK_SHARED);
    engine.await(grant);
    scope.check(grant);
  }

  void startUnlock(int target) {
    confirm(target, Verb.UNLOCK);
  }

  void startFlush(int target) {
    if (unconfirmed.get(target)) {
      confirm(target, Verb.FLUSH);
    }
  }

  void startFlushAll() {
    for (int target = -1; (target = unconfirmed.nextSetBit(target + 1)) >= 0; ) {
      confirm(target, Verb.FLUSH);
    }
  }

  void await(int target) {
    awaitThat(() -> pending[target] == 0);
  }

  void awaitAll() {
    awaitThat(() -> allPending == 0);
  }

  /** Throws, once, if a call that had no request of its own has failed. */
  void report() {
    Failure failure = unreported;
    if (failure != null) {
      unreported = null;
      throw scope.error(failure);
    }
  }

  /** Tells rank 0, as soon as it is true, that this rank's calls are over for good. */
  void leave(String problem) {
    startFlushAll();
    leaving = problem;
    leaveIfIdle();
  }

  /** The server answers in order, so its answer also confirms every call before. */
  private void confirm(int target, Verb verb) {
    unconfirmed.clear(target);
    byte[] text = new byte[Server.MAX_COMPLAINT_BYTES];
    Receive answer = post.receive(target, Post.ANSWER, (View) Data.of(text), text.length);
    track(
        target,
        answer,
        null,
        () ->
            answer.bytes == 0
                ? null
                : refusal(target, new String(text, 0, (int) answer.bytes, UTF_8)));
    post.call(target, verb);
  }

  /** Once a message has passed, {@code verdict} says whether the target refused the call. */
  private void track(
      int target,
      Operation message,
      @Nullable Operation request,
      Supplier<@Nullable Failure> verdict) {
    pending[target]++;
    allPending++;
    Post.then(
        message,
        _ -> {
          settle(request, message.failure != null ? message.failure : verdict.get());
          allPending--;
          if (--pending[target] == 0) {
            waiters.forEach(engine::complete);
            waiters.clear();
            leaveIfIdle();
          }
        });
  }

  private void settle(@Nullable Operation request, @Nullable Failure failure) {
    if (request == null) {
      unreported = unreported == null ? failure : unreported;
    } else if (failure == null) {
      engine.complete(request);
    } else {
      engine.fail(request, failure);
    }
  }

  private void awaitThat(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      Operation change = new Compound();
      waiters.add(change);
      engine.await(change);
    }
  }

  private void leaveIfIdle() {
    String problem = leaving;
    if (problem != null && allPending == 0) {
      leaving = null;
      post.tell(0, Verb.LEAVE, problem);
    }
  }

  private static Failure refusal(int target, String reason) {
    return new Failure(Kind.BUFFER, "rank " + target + " refused an access: " + reason);
  }
}
