package jmpi.queue.core;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import jmpi.queue.core.Job.State;

/** The jobs and hosts of a queue, as the changes so far have left them. */
public final class QueueState {
  /**
   * From this time on, so many slots were given to jobs, and so many were on hosts that were on.
   */
  public record Sample(long millis, int used, int on) {}

  private static final Comparator<Job> BY_ARRIVAL = Comparator.comparingInt(Job::id);

  final NavigableSet<Job> waitingByArrival = new TreeSet<>(BY_ARRIVAL);
  final NavigableSet<Job> waitingByPriority =
      new TreeSet<>(
          Comparator.<Job>comparingLong(job -> -(long) job.spec.priority())
              .thenComparing(BY_ARRIVAL));

  private final List<Job> jobs = new ArrayList<>();
  private final NavigableSet<Job> active = new TreeSet<>(BY_ARRIVAL);
  private final Map<String, Host> hosts = new LinkedHashMap<>();
  private final List<Sample> samples = new ArrayList<>();
  private List<Integer> hit = List.of();
  private boolean onBattery;
  private long time;
  private int used;
  private int on;

  /** All jobs, in the order of their numbers, which begin with 1. */
  public List<Job> jobs() {
    return Collections.unmodifiableList(jobs);
  }

  public Optional<Job> find(int id) {
    return id < 1 || id > jobs.size() ? Optional.empty() : Optional.of(job(id));
  }

  public Job job(int id) {
    return jobs.get(id - 1);
  }

  /** The jobs that hold slots. */
  public Collection<Job> active() {
    return Collections.unmodifiableCollection(active);
  }

  public boolean hasUnfinishedJobs() {
    return !active.isEmpty() || !waitingByArrival.isEmpty();
  }

  /** Also those that only an earlier start had, which have no slots. */
  public Collection<Host> hosts() {
    return Collections.unmodifiableCollection(hosts.values());
  }

  public Host host(String name) {
    return Objects.requireNonNull(hosts.get(name), name);
  }

  public int slots() {
    return hosts.values().stream().mapToInt(Host::slots).sum();
  }

  /** Whether a job waits for more slots than there are, as it may after a start on fewer hosts. */
  public boolean isTooLarge(Job job) {
    return job.state == Job.State.WAITING && job.spec.sizes().startOn(slots()) == 0;
  }

  public List<Sample> samples() {
    return Collections.unmodifiableList(samples);
  }

  public boolean isOnBattery() {
    return onBattery;
  }

  /** The jobs that were running when the mains last failed. */
  List<Integer> hit() {
    return hit;
  }

  /** The time of the last change, or of the last reading of the meters. */
  public long time() {
    return time;
  }

  /** Brings the hosts' meters up to this time. */
  public void readMeters(long now) {
    time = Math.max(time, now);
    hosts.values().forEach(host -> host.meter(time));
  }

  public void apply(Change change, long now) {
    switch (change) {
      case Change.Opened(List<HostSpec> specs) -> open(specs, now);
      case Change.Submitted(int id, JobSpec spec) -> {
        if (id != jobs.size() + 1) {
          throw new IllegalArgumentException("job " + id + " follows job " + jobs.size());
        }
        jobs.add(new Job(id, spec, now));
        move(job(id), State.WAITING, now);
      }
      case Change.Started(int id, Map<String, Integer> slots) -> {
        move(job(id), State.RUNNING, now);
        job(id).runs++;
        job(id).slots = slots;
        job(id).size = total(slots);
        occupy(slots, 1, now);
      }
      case Change.Resizing(int id, int size, Map<String, Integer> slots) -> {
        job(id).goal = size;
        hold(job(id), slots, now);
      }
      case Change.Resized(int id, Map<String, Integer> slots) -> resized(job(id), slots, now);
      case Change.Stopping(int id, State state) -> {
        job(id).state = state;
        job(id).stopAsked = now;
      }
      case Change.Killing(int id) -> job(id).killed = true;
      case Change.Requeued(int id) -> move(job(id), State.WAITING, now);
      case Change.Ended(int id, State state, int status) -> {
        move(job(id), state, now);
        job(id).status = status;
      }
      case Change.Switched(String name, Power power) -> switched(host(name), power, now);
      case Change.Supplied(boolean battery, List<Integer> running) -> {
        onBattery = battery;
        hit = running;
        hosts.values().forEach(host -> host.failures = 0);
      }
    }
    time = now;
    sample();
  }

  private void open(List<HostSpec> specs, long now) {
    readMeters(time);
    hosts.values().forEach(host -> host.slots = 0);
    on = 0;
    for (HostSpec spec : specs) {
      Host host = Objects.requireNonNullElse(hosts.remove(spec.name()), new Host(spec.name()));
      hosts.put(spec.name(), host);
      host.slots = spec.slots();
      host.own = spec.own();
      host.power = spec.own() ? Power.ON : host.power == Power.FAILED ? Power.OFF : host.power;
      host.failures = 0;
      host.since = now;
      host.idleSince = now;
      host.resumeMeter(now);
      on += host.power == Power.ON ? host.slots : 0;
    }
  }

  private void move(Job job, State next, long now) {
    occupy(job.slots(), -1, now);
    if (!active.remove(job)) {
      waitingByArrival.remove(job);
      waitingByPriority.remove(job);
    }
    job.enter(next, now);
    if (next == State.WAITING) {
      waitingByArrival.add(job);
      waitingByPriority.add(job);
    } else if (job.isActive()) {
      active.add(job);
    }
  }

  private void resized(Job job, Map<String, Integer> slots, long now) {
    int size = total(slots);
    job.resizes += size == job.size ? 0 : 1;
    job.failedResizes = size == job.goal ? 0 : job.failedResizes + 1;
    job.lastResize = now;
    job.size = size;
    job.goal = 0;
    hold(job, slots, now);
  }

  private void hold(Job job, Map<String, Integer> slots, long now) {
    occupy(job.slots, -1, now);
    job.slots = slots;
    occupy(slots, 1, now);
  }

  private void occupy(Map<String, Integer> slots, int sign, long now) {
    slots.forEach(
        (name, count) -> {
          Host host = host(name);
          host.meter(now);
          host.used += sign * count;
          host.idleSince = now;
          used += sign * count;
        });
  }

  private void switched(Host host, Power power, long now) {
    host.meter(now);
    on += (power == Power.ON ? host.slots : 0) - (host.power == Power.ON ? host.slots : 0);
    if (host.power == Power.STARTING) {
      host.failures = power == Power.ON ? 0 : host.failures + 1;
    } else if (host.power == Power.STOPPING) {
      host.failures = power == Power.OFF ? 0 : host.failures + 1;
    } else if (power == Power.ON || power == Power.OFF) {
      host.failures = 0;
    }
    host.power = power;
    host.since = now;
    host.idleSince = now;
    host.refused = Long.MAX_VALUE;
    host.silent = false;
  }

  private void sample() {
    if (!samples.isEmpty() && samples.getLast().millis == time) {
      samples.removeLast();
    }
    if (samples.isEmpty() || samples.getLast().used != used || samples.getLast().on != on) {
      samples.add(new Sample(time, used, on));
    }
  }

  /** The sum of counts by host. */
  public static int total(Map<String, Integer> slots) {
    int total = 0;
    for (int count : slots.values()) {
      total += count;
    }
    return total;
  }
}
