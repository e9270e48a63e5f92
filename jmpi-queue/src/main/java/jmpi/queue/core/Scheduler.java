package jmpi.queue.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jmpi.queue.core.Job.State;

/**
 * Turns events and the time into changes. The simulator and the real queue both drive it: they tell
 * it all events of a moment, ask it to decide, carry out the changes, and come back when the next
 * event happens or {@link #due} says so.
 *
 * <p>A slot is a job's from the change that gives it until the job has ended or has reported that
 * it does not use it. That is why none is given out twice, however a resize goes.
 */
public final class Scheduler {
  /** The exit status of a job that has run out of time. */
  public static final int TIMED_OUT = 124;

  /** As for any process that SIGTERM has ended. */
  private static final int CANCELLED = 143;

  private static final long CANCEL_MILLIS = 10_000;
  private static final long FIRST_RETRY_MILLIS = 15_000;
  private static final int MOST_DOUBLINGS = 8;

  private final QueueState state;
  private final HostPool pool;
  private final StartOrder order;
  private boolean draining;
  private boolean saving;
  private long due = Long.MAX_VALUE;

  public Scheduler(QueueState state) {
    this.state = state;
    pool = new HostPool(state);
    order = new StartOrder(state);
  }

  /** When to call {@link #decide} again if nothing happens, or {@code Long.MAX_VALUE}. */
  public long due() {
    return due;
  }

  public List<Change> accept(Event event, long now) {
    Step step = new Step(state, now);
    switch (event) {
      case Event.Open(List<HostSpec> hosts) -> {
        step.add(new Change.Opened(hosts));
        pool.configure(pool.rules());
      }
      case Event.Configure(PowerRules rules) -> pool.configure(rules);
      case Event.Submit(JobSpec spec) ->
          step.add(new Change.Submitted(state.jobs().size() + 1, spec));
      case Event.Cancel(int id) -> cancel(state.job(id), step);
      case Event.Drain(boolean save) -> {
        draining = true;
        saving |= save;
      }
      case Event.Malleable(int id, int max) -> state.job(id).ceiling = max;
      case Event.Settled(int id, Map<String, Integer> ranks) -> {
        if (state.job(id).goal > 0) {
          step.add(new Change.Resized(id, ranks));
        }
      }
      case Event.Exited(int id, int status) -> ended(state.job(id), status, false, step);
      case Event.Interrupted(int id) -> ended(state.job(id), CANCELLED, true, step);
      case Event.Checked check -> pool.checked(check, step);
      case Event.SwitchFailed(String name, Power goal) -> {
        if (state.host(name).power == goal) {
          state.host(name).refused = now;
        }
      }
      case Event.Ups(boolean onBattery) -> {
        if (onBattery != state.isOnBattery()) {
          List<Integer> running = state.active().stream().map(Job::id).toList();
          step.add(new Change.Supplied(onBattery, onBattery ? running : state.hit()));
        }
      }
    }
    return step.changes;
  }

  private static void cancel(Job job, Step step) {
    if (job.state == State.WAITING) {
      step.add(new Change.Ended(job.id, State.CANCELLED, CANCELLED));
    } else if (job.state == State.RUNNING || job.state == State.SAVING) {
      step.add(new Change.Stopping(job.id, State.CANCELLING));
    }
  }

  private static void ended(Job job, int status, boolean interrupted, Step step) {
    if (!job.isActive()) {
      return;
    }
    if (status == 0) {
      step.add(new Change.Ended(job.id, State.DONE, 0));
    } else if (job.state == State.CANCELLING) {
      step.add(new Change.Ended(job.id, State.CANCELLED, CANCELLED));
    } else if (status == TIMED_OUT) {
      step.add(new Change.Ended(job.id, State.TIMED_OUT, status));
    } else if (interrupted || job.state == State.SAVING) {
      step.add(new Change.Requeued(job.id));
    } else {
      step.add(new Change.Ended(job.id, State.FAILED, status));
    }
  }

  public List<Change> decide(long now) {
    Step step = new Step(state, now);
    pool.expire(step);
    stopJobs(step);
    if (!state.isOnBattery()) {
      Policy.Plan plan = plan(step);
      plan.starts().forEach((id, size) -> start(state.job(id), size, step));
      plan.resizes().forEach((id, size) -> resize(state.job(id), size, step));
      pool.switchForDemand(plan, step);
    } else if (state.active().isEmpty()) {
      pool.switchOffInOrder(step);
    }
    due = step.due;
    return step.changes;
  }

  private void stopJobs(Step step) {
    for (Job job : state.active()) {
      if (job.state == State.RUNNING && (saving || state.isOnBattery())) {
        step.add(new Change.Stopping(job.id, State.SAVING));
      }
      long grace = job.state == State.SAVING ? pool.rules().saveMillis() : CANCEL_MILLIS;
      if (job.state != State.RUNNING && !job.killed && step.hasCome(job.stopAsked + grace)) {
        step.add(new Change.Killing(job.id));
      }
    }
  }

  private Policy.Plan plan(Step step) {
    List<Policy.Running> resizable = new ArrayList<>();
    int shrinking = 0;
    for (Job job : state.active()) {
      if (job.goal > 0) {
        shrinking += Math.max(0, job.size - job.goal);
      } else if (job.state == State.RUNNING && job.ceiling > 0 && mayTryResize(job, step)) {
        SizeRange sizes = job.spec.sizes();
        int max = Math.min(sizes.max(), job.ceiling);
        resizable.add(new Policy.Running(job.id, sizes, max, job.size));
      }
    }
    Iterable<Policy.Waiting> waiting = draining ? List.of() : order.within(pool.capacity());
    return Policy.plan(waiting, resizable, pool.supply(shrinking));
  }

  /** After each failed resize in a row, a job is left alone for twice as long. */
  private static boolean mayTryResize(Job job, Step step) {
    int doublings = Math.min(job.failedResizes - 1, MOST_DOUBLINGS);
    return doublings < 0 || step.hasCome(job.lastResize + (FIRST_RETRY_MILLIS << doublings));
  }

  private void start(Job job, int size, Step step) {
    order.starts(job);
    // A job that resumes returns to its hosts if it can, since its checkpoint may be only there.
    step.add(new Change.Started(job.id, pool.add(Map.of(), size, job.slots.keySet())));
  }

  private void resize(Job job, int size, Step step) {
    Map<String, Integer> slots = pool.add(job.slots, size - job.size, job.slots.keySet());
    step.add(new Change.Resizing(job.id, size, slots));
  }
}
