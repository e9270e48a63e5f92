package jmpi.internal.messaging;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.EngineState;
import jmpi.internal.kernel.Operation;
import jmpi.internal.kernel.Reviewer.Next;
import org.jspecify.annotations.Nullable;

/**
 * The peers that have asked to be told when this rank closes. Only the engine's owner may call it,
 * unless a method says otherwise.
 */
public final class Watchers {
  private static final long OPEN = Long.MIN_VALUE;

  private final Engine engine;
  private final BitSet all = new BitSet();
  private final BitSet told = new BitSet();
  private volatile boolean any;
  private volatile boolean closed;
  private @Nullable Runnable beforeTelling;

  /** What those in {@link #told} were told: {@link #OPEN}, or the value of the notice. */
  private long end = OPEN;

  /** The nonblocking collectives under way, which go on sending after this rank has closed. */
  public int backgroundRuns;

  Watchers(Endpoint endpoint) {
    engine = endpoint.engine();
  }

  /** Takes a peer's {@link Notices#WATCH}. */
  public void add(int peer) {
    all.set(peer);
    any = true;
    if (closed || end != OPEN) {
      engine.reviewSoon();
    } else {
      engine.reviewWhenStalled();
    }
  }

  /** Sets what runs once, before the first peer is told that this rank has closed for good. */
  public void beforeTelling(Runnable action) {
    beforeTelling = action;
  }

  /** Says that the program has closed the library, and sends no more. Any thread may call it. */
  public void closed() {
    closed = true;
    if (any) {
      engine.reviewSoon();
    }
  }

  Next tell(EngineState state) {
    if (!any) {
      return Next.NO_SOONER;
    }
    long now = closed ? Notices.NO_CONTEXT : finalizesIn(state.waiters());
    if (now != end) {
      told.stream().forEach(peer -> engine.peers.notify(peer, Notices.GOES_ON, 0));
      told.clear();
      end = now;
      if (end == Notices.NO_CONTEXT && beforeTelling != null) {
        beforeTelling.run();
      }
    }
    if (end == OPEN) {
      return Next.NO_SOONER;
    }
    for (int peer : all.stream().filter(each -> !told.get(each)).toArray()) {
      // A notice overtakes the messages that wait for room.
      if (backgroundRuns == 0 && engine.peers.hasWrittenMessages(peer)) {
        engine.peers.notify(peer, Notices.CLOSED, end);
        told.set(peer);
      }
    }
    if (!told.equals(all)) {
      return Next.SOON;
    }
    return closed ? Next.NO_SOONER : Next.ON_CHANGE;
  }

  /**
   * The facades' Finalize is a barrier, which a rank cannot leave before its peers have called it
   * too. Gives that barrier's context, or {@link #OPEN}.
   */
  private static long finalizesIn(Map<Thread, Operation> waiters) {
    for (Map.Entry<Thread, Operation> waiter : waiters.entrySet()) {
      EngineState.Transfer transfer = EngineState.transferOf(waiter.getValue());
      if (transfer != null
          && waiters.size() == 1
          && isInFinalize(waiter.getKey())
          && isAlone(waiter.getKey())) {
        return transfer.context();
      }
    }
    return OPEN;
  }

  /** Whether a rank's program has no other thread, which might yet send. */
  static boolean isAlone(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    if (group == null || thread.isVirtual()) {
      return false; // It has just ended, or its group tells nothing.
    }
    Thread[] all = new Thread[2 * group.activeCount() + 1];
    return Arrays.stream(all, 0, group.enumerate(all))
        .allMatch(other -> other.equals(thread) || other.getName().startsWith("jmpi-"));
  }

  private static boolean isInFinalize(Thread thread) {
    for (StackTraceElement frame : thread.getStackTrace()) {
      if (frame.getClassName().equals("mpi.MPI") && frame.getMethodName().equals("Finalize")) {
        return true;
      }
    }
    return false;
  }
}
