package jmpi.queue.simulation;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import jmpi.internal.text.CommandException;
import jmpi.queue.core.Change;
import jmpi.queue.core.Event;
import jmpi.queue.core.Power;
import jmpi.queue.core.QueueState;
import jmpi.queue.core.Scheduler;
import org.jspecify.annotations.Nullable;

/** Runs a workload through the scheduler, jumping from one event to the next. */
public final class Simulator {
  private record Timed(long millis, long serial, Event event) {}

  private final Workload workload;
  private final QueueState state = new QueueState();
  private final Scheduler scheduler = new Scheduler(state);
  private final NavigableSet<Timed> agenda =
      new TreeSet<>(Comparator.comparingLong(Timed::millis).thenComparingLong(Timed::serial));
  private final Map<Integer, Run> runs = new HashMap<>();
  private long serial;
  private long now;

  private Simulator(Workload workload) {
    this.workload = workload;
  }

  /** The state once the last job has ended. The clock begins at 0. */
  public static QueueState run(Workload workload) {
    return new Simulator(workload).run();
  }

  private QueueState run() {
    tell(new Event.Open(workload.hosts()));
    tell(new Event.Configure(workload.power()));
    List<ModelJob> jobs = workload.jobs();
    for (int arrived = 0; ; ) {
      for (; arrived < jobs.size() && jobs.get(arrived).arrival() == now; arrived++) {
        tell(new Event.Submit(jobs.get(arrived).spec()));
      }
      while (!agenda.isEmpty() && agenda.getFirst().millis == now) {
        tell(agenda.removeFirst().event);
      }
      if (arrived == jobs.size() && !state.hasUnfinishedJobs()) {
        state.readMeters(now);
        return state;
      }
      scheduler.decide(now).forEach(this::carryOut);
      now = Math.min(scheduler.due(), agenda.isEmpty() ? Long.MAX_VALUE : agenda.getFirst().millis);
      now = Math.min(now, arrived < jobs.size() ? jobs.get(arrived).arrival() : Long.MAX_VALUE);
      if (now == Long.MAX_VALUE) {
        throw CommandException.badInput(
            "some jobs can never start, since too many hosts are disabled or take longer to come"
                + " up than timeout-seconds");
      }
    }
  }

  private void tell(Event event) {
    scheduler.accept(event, now).forEach(this::carryOut);
  }

  private Timed at(long millis, Event event) {
    Timed timed = new Timed(millis, serial++, event);
    agenda.add(timed);
    return timed;
  }

  private void carryOut(Change change) {
    switch (change) {
      case Change.Started(int job, Map<String, Integer> slots) ->
          runs.put(job, new Run(job, QueueState.total(slots)));
      case Change.Resizing(int job, int size, Map<String, Integer> slots) ->
          requireNonNull(runs.get(job)).resize(size, slots);
      case Change.Ended ended -> runs.remove(ended.job());
      case Change.Switched(String host, Power power) when power == Power.STARTING ->
          at(now + workload.bootMillis(), new Event.Checked(host, power, now, true));
      case Change.Switched(String host, Power power) when power == Power.STOPPING ->
          at(now, new Event.Checked(host, power, now, false));
      default -> {}
    }
  }

  /** A job that is running. */
  private final class Run {
    private final int id;
    private final ModelJob job;
    private final long deadline;
    private int size;

    /** The part of the work that was left when the job last began to compute. */
    private double left = 1;

    private long computingSince;
    private @Nullable Timed end;

    Run(int id, int size) {
      this.id = id;
      job = workload.jobs().get(id - 1);
      deadline = job.spec().limitMillis() == 0 ? Long.MAX_VALUE : now + job.spec().limitMillis();
      at(now + job.startMillis(), new Event.Malleable(id, job.spec().sizes().max()));
      compute(size, now + job.startMillis());
    }

    void resize(int goal, Map<String, Integer> held) {
      left -= (now - computingSince) / job.millisAt(size);
      Map<String, Integer> kept = new LinkedHashMap<>();
      int ranks = goal;
      for (Map.Entry<String, Integer> host : held.entrySet()) {
        if (ranks > 0) {
          kept.put(host.getKey(), Math.min(ranks, host.getValue()));
          ranks -= host.getValue();
        }
      }
      at(now + job.resizeMillis(), new Event.Settled(id, kept));
      agenda.remove(requireNonNull(end));
      compute(goal, now + job.resizeMillis());
    }

    private void compute(int ranks, long from) {
      size = ranks;
      computingSince = from;
      long finish = from + Math.max(0, Math.round(left * job.millisAt(size)));
      int status = finish <= deadline ? 0 : Scheduler.TIMED_OUT;
      end = at(Math.min(finish, deadline), new Event.Exited(id, status));
    }
  }
}
