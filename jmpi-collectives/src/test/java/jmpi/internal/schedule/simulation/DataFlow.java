package jmpi.internal.schedule.simulation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.Step;
import jmpi.internal.schedule.simulation.Playback.Transfer;

/** What each rank's buffers hold after a playback. */
public final class DataFlow {
  private final List<RankState> ranks = new ArrayList<>();

  private DataFlow(List<Schedule> schedules) {
    for (Schedule schedule : schedules) {
      ranks.add(new RankState(ranks.size(), schedule.scratchBytes()));
    }
  }

  /**
   * Follows every byte, with all sends synchronous. Each rank's buffers start out holding that
   * rank's own bytes.
   *
   * @throws IllegalStateException on a deadlock, on messages that do not match, or on a step that
   *     touches memory which a running transfer uses
   */
  public static DataFlow trace(List<Schedule> schedules) {
    DataFlow flow = new DataFlow(schedules);
    new Playback(schedules, flow.listener()).run();
    return flow;
  }

  /** The runs of bytes that make up a span, in order. */
  public List<Content> contents(int rank, Span span) {
    return ranks.get(rank).memory.read(span);
  }

  /** Whether any step wrote to a buffer. */
  public boolean wrote(int rank, int buffer) {
    return ranks.get(rank).written.get(buffer);
  }

  private Playback.Listener listener() {
    return new Playback.Listener() {
      @Override
      public boolean isEager(long bytes) {
        return false;
      }

      @Override
      public void started(Transfer transfer) {
        ranks.get(transfer.rank).claim(transfer);
      }

      @Override
      public void matched(Transfer send, Transfer receive) {
        List<Content> message = contents(send.rank, send.span);
        if (receive.step instanceof Step.ReceiveReduce step) {
          List<Content> other = contents(receive.rank, step.other());
          message = step.incomingIsLeft() ? combine(message, other) : combine(other, message);
        }
        ranks.get(receive.rank).memory.write(receive.span, message);
      }

      @Override
      public void completed(int rank, List<Transfer> transfers) {
        ranks.get(rank).beingRead.clear();
        ranks.get(rank).beingWritten.clear();
      }

      @Override
      public void copied(int rank, Step.Copy step) {
        if (step.from().overlaps(step.into())) {
          throw new IllegalStateException("rank " + rank + "'s spans overlap in " + step);
        }
        ranks.get(rank).check(step.into(), step.from());
        ranks.get(rank).memory.write(step.into(), contents(rank, step.from()));
      }

      @Override
      public void reduced(int rank, Step.Reduce step) {
        ranks.get(rank).check(step.into(), step.left(), step.right());
        List<Content> result = combine(contents(rank, step.left()), contents(rank, step.right()));
        ranks.get(rank).memory.write(step.into(), result);
      }
    };
  }

  private static List<Content> combine(List<Content> left, List<Content> right) {
    Deque<Content> lefts = new ArrayDeque<>(left);
    Deque<Content> rights = new ArrayDeque<>(right);
    List<Content> result = new ArrayList<>();
    while (!lefts.isEmpty() || !rights.isEmpty()) {
      if (lefts.isEmpty() || rights.isEmpty()) {
        throw new IllegalStateException("operands differ in length: " + left + ", " + right);
      }
      long bytes = Math.min(lefts.getFirst().bytes(), rights.getFirst().bytes());
      result.add(take(lefts, bytes).combine(take(rights, bytes)));
    }
    return result;
  }

  private static Content take(Deque<Content> runs, long bytes) {
    Content first = runs.remove();
    if (first.bytes() > bytes) {
      runs.addFirst(first.slice(bytes, first.bytes() - bytes));
    }
    return first.slice(0, bytes);
  }

  /** One rank's memory, and the parts of it that running transfers use. */
  private static final class RankState {
    final int rank;
    final long scratchBytes;
    final SymbolicMemory memory;
    final BitSet written = new BitSet();
    final List<Span> beingRead = new ArrayList<>();
    final List<Span> beingWritten = new ArrayList<>();

    RankState(int rank, long scratchBytes) {
      this.rank = rank;
      this.scratchBytes = scratchBytes;
      memory = new SymbolicMemory(rank);
    }

    void claim(Transfer transfer) {
      Span into = transfer.isSend() ? Span.NOTHING : transfer.span;
      Span from =
          switch (transfer.step) {
            case Step.Send send -> send.from();
            case Step.ReceiveReduce fused -> fused.other();
            default -> Span.NOTHING;
          };
      check(into, from);
      beingRead.add(from);
      beingWritten.add(into);
    }

    /** Checks that a step may write one span, having read others. */
    void check(Span into, Span... sources) {
      checkFree(into, beingRead);
      checkFree(into, beingWritten);
      for (Span source : sources) {
        checkFree(source, beingWritten);
        if (source.overlaps(into) && !source.isSameAs(into)) {
          throw new IllegalStateException("rank " + rank + " reads " + source + " into " + into);
        }
      }
      if (!into.isEmpty()) {
        written.set(into.buffer());
      }
    }

    private void checkFree(Span span, List<Span> inUse) {
      if (span.buffer() == Span.SCRATCH && span.end() > scratchBytes) {
        throw new IllegalStateException("rank " + rank + " has no room for " + span);
      }
      for (Span used : inUse) {
        if (used.overlaps(span)) {
          throw new IllegalStateException(
              "rank " + rank + " touches " + span + " while a transfer uses " + used);
        }
      }
    }
  }
}
