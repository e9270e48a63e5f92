package jmpi.internal.schedule.simulation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.Step;

/** Steps all ranks through their schedules, matches their messages, and tells a listener. */
final class Playback {
  /** What is followed through a playback: time, or data. */
  interface Listener {
    /** Whether a send ends without waiting for its receive. */
    boolean isEager(long bytes);

    void started(Transfer transfer);

    void matched(Transfer send, Transfer receive);

    /** A rank's wait for these transfers is over. */
    void completed(int rank, List<Transfer> transfers);

    void copied(int rank, Step.Copy step);

    void reduced(int rank, Step.Reduce step);
  }

  /** A send or receive that has started. */
  static final class Transfer {
    final int rank;
    final int peer;
    final Step step;
    final Span span;

    /** For the listener: when the transfer started and, once matched, when it ends. */
    double time;

    private Transfer(int rank, int peer, Step step, Span span) {
      this.rank = rank;
      this.peer = peer;
      this.step = step;
      this.span = span;
    }

    boolean isSend() {
      return step instanceof Step.Send;
    }

    @Override
    public String toString() {
      return "rank " + rank + "'s " + step;
    }
  }

  private final List<Schedule> schedules;
  private final Listener listener;
  private final int[] nextStep;
  private final int[] unmatched;
  private final List<List<Transfer>> running = new ArrayList<>();
  private final Deque<Integer> runnable = new ArrayDeque<>();

  /** For each sender and receiver, the sends or else the receives that wait for the other side. */
  private final Map<Long, Deque<Transfer>> channels = new HashMap<>();

  Playback(List<Schedule> schedules, Listener listener) {
    this.schedules = schedules;
    this.listener = listener;
    nextStep = new int[schedules.size()];
    unmatched = new int[schedules.size()];
    for (int rank = 0; rank < schedules.size(); rank++) {
      running.add(new ArrayList<>());
      runnable.add(rank);
    }
  }

  void run() {
    while (!runnable.isEmpty()) {
      advance(runnable.remove());
    }
    if (!channels.isEmpty()) {
      List<Transfer> stuck = channels.values().stream().map(Deque::getFirst).limit(4).toList();
      throw new IllegalStateException("deadlock: nothing matches " + stuck);
    }
  }

  private void advance(int rank) {
    List<Step> steps = schedules.get(rank).steps();
    for (; nextStep[rank] < steps.size(); nextStep[rank]++) {
      switch (steps.get(nextStep[rank])) {
        case Step.Send step -> start(new Transfer(rank, step.peer(), step, step.from()));
        case Step.Receive step -> start(new Transfer(rank, step.peer(), step, step.into()));
        case Step.ReceiveReduce step -> start(new Transfer(rank, step.peer(), step, step.into()));
        case Step.Copy step -> listener.copied(rank, step);
        case Step.Reduce step -> listener.reduced(rank, step);
        case Step.Wait _ -> {
          if (unmatched[rank] > 0) {
            return;
          }
          listener.completed(rank, running.get(rank));
          running.get(rank).clear();
        }
      }
    }
  }

  private void start(Transfer transfer) {
    listener.started(transfer);
    running.get(transfer.rank).add(transfer);
    long from = transfer.isSend() ? transfer.rank : transfer.peer;
    long to = transfer.isSend() ? transfer.peer : transfer.rank;
    long channel = from * schedules.size() + to;
    Deque<Transfer> waiting = channels.computeIfAbsent(channel, _ -> new ArrayDeque<>(1));
    if (waiting.isEmpty() || waiting.getFirst().isSend() == transfer.isSend()) {
      waiting.add(transfer);
      unmatched[transfer.rank] += blocks(transfer) ? 1 : 0;
      return;
    }
    Transfer other = waiting.remove();
    if (waiting.isEmpty()) {
      channels.remove(channel);
    }
    if (other.span.bytes() != transfer.span.bytes()) {
      throw new IllegalStateException(transfer + " differs in length from " + other);
    }
    listener.matched(other.isSend() ? other : transfer, other.isSend() ? transfer : other);
    if (blocks(other) && --unmatched[other.rank] == 0) {
      runnable.add(other.rank);
    }
  }

  private boolean blocks(Transfer transfer) {
    return !transfer.isSend() || !listener.isEager(transfer.span.bytes());
  }
}
