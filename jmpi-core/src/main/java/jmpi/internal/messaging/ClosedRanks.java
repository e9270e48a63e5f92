package jmpi.internal.messaging;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.ClosedRankException;
import jmpi.internal.bootstrap.Settings;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.EngineState;
import jmpi.internal.kernel.EngineState.Transfer;
import jmpi.internal.kernel.Envelope;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Operation;
import jmpi.internal.kernel.Reviewer;
import org.jspecify.annotations.Nullable;

/**
 * Fails the calls that need a rank which has closed. A rank that has waited long for a peer asks
 * it, once, to say when it closes, so a job that ends well sends next to nothing for this. Only
 * what is waited for fails: a receive that is merely posted may yet be cancelled. Only the engine's
 * owner may call it.
 */
public final class ClosedRanks implements Reviewer {
  private static final String ADVICE =
      "A rank also closes MPI when an exception leaves its try (Mpi ...) block. If the program"
          + " catches it further out, call abort there, or let it escape main, to end the job.";

  /**
   * What a peer has said of its end.
   *
   * @param barrierContext where it waits in a facade's Finalize, or {@link Notices#NO_CONTEXT}
   * @param fromNanos from when it is believed
   */
  private record End(long barrierContext, long fromNanos, Failure failure) {}

  private final Endpoint endpoint;
  private final Engine engine;
  private final Watchers watchers;
  private final BitSet watched = new BitSet();
  private final Map<Integer, End> ends = new HashMap<>();
  private @Nullable FutilePolls polls;
  private @Nullable Duration interval;

  /** Whether an operation was spared only because its peer's word is too fresh. */
  private boolean doubts;

  ClosedRanks(Endpoint endpoint) {
    this.endpoint = endpoint;
    engine = endpoint.engine();
    watchers = new Watchers(endpoint);
  }

  /** The peers that are to be told when this rank closes. */
  public Watchers watchers() {
    return watchers;
  }

  /** Takes a peer's {@link Notices#CLOSED}. */
  public void closed(int peer, long barrierContext) {
    String who = endpoint.directory().describe(peer);
    boolean forGood = barrierContext == Notices.NO_CONTEXT;
    String deed = forGood ? " has closed MPI" : " has called Finalize";
    Failure failure =
        new Failure(
            Kind.PEER_LOST,
            "this call needs " + who + ", which" + deed,
            new ClosedRankException(peer, who + deed + (forGood ? ". " + ADVICE : "")));
    // MPJ Express allows Init after Finalize, and word of that needs time to follow.
    long delay = forGood ? 0 : interval().toNanos();
    if (forGood || delay > 0) {
      ends.put(peer, new End(barrierContext, System.nanoTime() + delay, failure));
      engine.reviewSoon();
    }
  }

  /** Takes a peer's {@link Notices#GOES_ON}. */
  public void goesOn(int peer) {
    ends.remove(peer);
  }

  @Override
  public Next review(EngineState state) {
    List<Operation> awaited = new ArrayList<>(state.waiters().values());
    awaited.addAll(state.unattended());
    boolean failed = false;
    doubts = false;
    for (Operation operation : awaited) {
      if (isInVain(operation, false)) {
        abandon(operation, false);
        failed = true;
      }
    }
    boolean sampled = polls != null && polls.sample();
    Next forWatchers = watchers.tell(state);
    if (doubts || sampled || forWatchers == Next.SOON) {
      return Next.SOON;
    }
    return failed && forWatchers == Next.NO_SOONER ? Next.AT_NEXT_WAIT : forWatchers;
  }

  @Override
  public boolean polled(Operation operation, long startNanos) {
    if (!isInVain(operation, true)) {
      polls = null;
      return false;
    }
    Operation first = EngineState.partsOf(operation).getFirst();
    if (polls == null) {
      if (interval().isZero()) {
        return false;
      }
      polls = new FutilePolls(engine, interval());
    }
    switch (polls.count(transferOf(first), startNanos)) {
      case GOES_ON -> {}
      case LASTS_LONG -> warn(first);
      case DOES_NOTHING_ELSE -> abandon(operation, true);
    }
    return true;
  }

  private void warn(Operation polled) {
    Failure failure = failureOf(polled, true);
    if (failure != null) {
      endpoint
          .job()
          .notice(
              "warning: rank %d keeps polling in vain: %s"
                  .formatted(endpoint.job().rank(), failure.detail()));
    }
  }

  /** Whether none of its parts, of which any one would do, can end. It watches all their peers. */
  private boolean isInVain(Operation operation, boolean polled) {
    boolean inVain = !operation.done;
    for (Operation part : EngineState.partsOf(operation)) {
      inVain &= failureOf(part, polled) != null;
    }
    return inVain;
  }

  private void abandon(Operation operation, boolean polled) {
    for (Operation part : EngineState.partsOf(operation)) {
      Failure failure = failureOf(part, polled);
      if (failure != null) {
        engine.abandon(part, failure);
      }
    }
  }

  private @Nullable Failure failureOf(Operation part, boolean polled) {
    Transfer transfer = EngineState.transferOf(part);
    // The observers' contexts are negative, and a closed rank still answers in them.
    if (transfer == null || transfer.context() < 0) {
      return null;
    }
    // A thread that waits for any source may be woken by another of its own rank. Only the search
    // for deadlocks can rule that out.
    Failure failure =
        transfer.peer() != Envelope.ANY
            ? failureOf(transfer.peer(), transfer)
            : polled ? failureOfAll(transfer) : null;
    return failure != null && !isServedAfterClose(transfer) && engine.isUnmatched(part)
        ? failure
        : null;
  }

  private @Nullable Failure failureOf(int peer, Transfer transfer) {
    if (!watched.get(peer) && peer != endpoint.job().rank()) {
      watched.set(peer);
      engine.peers.notify(peer, Notices.WATCH, 0);
    }
    End end = ends.get(peer);
    if (end == null || end.barrierContext == transfer.context()) {
      return null;
    }
    boolean fresh = System.nanoTime() - end.fromNanos < 0;
    doubts |= fresh;
    return fresh ? null : end.failure;
  }

  /** It watches one open member at a time, so that not every rank need connect to every other. */
  private @Nullable Failure failureOfAll(Transfer transfer) {
    Scope scope = endpoint.recovery().scopeOf(transfer.context());
    Failure failure = null;
    for (int peer : scope == null ? new int[0] : scope.peers) {
      if (peer != endpoint.job().rank() && !engine.peers.hasFailed(peer)) {
        failure = failureOf(peer, transfer);
        if (failure == null) {
          return null;
        }
      }
    }
    return failure == null
        ? null
        : new Failure(Kind.PEER_LOST, failure.detail() + ", as have all others", failure.cause());
  }

  /** A closed rank still serves its windows, and after a loss it passes on agreements. */
  private boolean isServedAfterClose(Transfer transfer) {
    Scope scope = endpoint.recovery().scopeOf(transfer.context());
    if (scope == null) {
      return false;
    }
    return transfer.context() == scope.context
        ? transfer.tag() >= 0 && transfer.tag() < scope.tagsServedAfterClose
        : transfer.context() == scope.agreementContext()
            && !endpoint.recovery().lostRanks(scope).isEmpty();
  }

  private static Transfer transferOf(Operation part) {
    return Objects.requireNonNull(EngineState.transferOf(part));
  }

  private Duration interval() {
    if (interval == null) {
      interval = new Settings(endpoint.job()).deadlockInterval();
    }
    return interval;
  }
}
