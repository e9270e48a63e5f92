package jmpi.queue.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import jmpi.queue.power.PowerFile;
import org.junit.jupiter.api.Test;

/**
 * A hostile world drives the scheduler: resizes fail or end anywhere, hosts do not obey, the mains
 * fail and the queue restarts from its changes. The world keeps its own books of who may use what.
 */
class SchedulerPropertyTest {
  private static final int SEEDS = Integer.getInteger("seeds", 100);
  private static final int HOSTILE_STEPS = 400;
  private static final int CALM_STEPS = 20_000;

  @Test
  void noSlotIsGivenTwiceNoBusyHostGoesOffAndEveryJobEnds() {
    Set<Class<?>> kinds = new HashSet<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      World world = new World(new Random(seed));
      try {
        world.run();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed, e);
      }
      world.journal.forEach(entry -> kinds.add(entry.getValue().getClass()));
    }
    assertThat(kinds).containsExactlyInAnyOrder(Change.class.getPermittedSubclasses());
  }

  private static final class World {
    final Random random;
    final List<HostSpec> hosts;
    final List<Map.Entry<Long, Change>> journal = new ArrayList<>();

    /** The slots on which each running job may have ranks. */
    final Map<Integer, Map<String, Integer>> allowed = new TreeMap<>();

    final Map<Integer, Map<String, Integer>> beforeResize = new HashMap<>();
    final Map<Integer, Integer> goals = new TreeMap<>();
    final Set<Integer> ended = new HashSet<>();
    final Set<String> notOn = new HashSet<>();
    QueueState state = new QueueState();
    Scheduler scheduler = new Scheduler(state);
    PowerRules rules;
    boolean onBattery;
    long now;

    World(Random random) {
      this.random = random;
      hosts =
          IntStream.rangeClosed(1, 2 + random.nextInt(6))
              .mapToObj(
                  n -> new HostSpec("n" + n, 1 + random.nextInt(4), n == 1 && random.nextBoolean()))
              .toList();
    }

    void run() {
      tell(new Event.Open(hosts));
      configure(true);
      for (int step = 0; step < HOSTILE_STEPS; step++) {
        beHostile();
        decide();
        now += random.nextInt(4) == 0 ? random.nextInt(20_000) : 0;
      }
      tell(new Event.Ups(false));
      configure(false);
      restart();
      for (int step = 0; step < CALM_STEPS && state.hasUnfinishedJobs(); step++) {
        decide();
        if (!behave()) {
          assertThat(scheduler.due())
              .as("the time for which the queue waits")
              .isLessThan(Long.MAX_VALUE);
          now = scheduler.due();
        }
      }
      assertThat(ended).hasSameSizeAs(state.jobs());
    }

    void beHostile() {
      int job = allowed.isEmpty() ? 0 : pick(allowed.keySet());
      Host host = pick(state.hosts());
      switch (random.nextInt(20)) {
        case 0, 1, 2 -> submit();
        case 3, 4, 5 -> ifAny(job, new Event.Malleable(job, 1 + random.nextInt(30)));
        case 6, 7, 8, 9 -> {
          if (!goals.isEmpty()) {
            settle(pick(goals.keySet()), random.nextInt(3));
          }
        }
        case 10, 11 -> ifAny(job, new Event.Exited(job, pick(List.of(0, 0, 1, 75, 124))));
        case 12 ->
            ifAny(job, random.nextBoolean() ? new Event.Cancel(job) : new Event.Interrupted(job));
        case 13, 14, 15 -> obey(host);
        case 16 ->
            tell(
                new Event.Checked(
                    host.name(),
                    pick(List.of(Power.values())),
                    host.since(),
                    random.nextBoolean()));
        case 17 ->
            tell(
                new Event.SwitchFailed(host.name(), pick(List.of(Power.STARTING, Power.STOPPING))));
        case 18 -> tell(new Event.Ups(random.nextInt(5) == 0));
        default -> {
          configure(true);
          restart();
        }
      }
    }

    /** Does one thing that the scheduler waits for, if there is any. */
    boolean behave() {
      for (Host host : state.hosts()) {
        if (host.power() == Power.STARTING || host.power() == Power.STOPPING) {
          obey(host);
          return true;
        }
      }
      if (allowed.isEmpty()) {
        return false;
      }
      int job = pick(allowed.keySet());
      if (goals.containsKey(job)) {
        settle(job, 0);
      } else {
        tell(random.nextBoolean() ? new Event.Malleable(job, 100) : new Event.Exited(job, 0));
      }
      return true;
    }

    void obey(Host host) {
      boolean up = host.power() == Power.STARTING || host.power() == Power.ON;
      tell(new Event.Checked(host.name(), host.power(), host.since(), up));
    }

    void submit() {
      int preferred = 1 + random.nextInt(state.slots());
      SizeRange sizes =
          new SizeRange(
              1 + random.nextInt(preferred),
              preferred,
              preferred + random.nextInt(20),
              1 + random.nextInt(3));
      tell(new Event.Submit(new JobSpec("", "", sizes, random.nextInt(3), 0)));
    }

    /** The resize succeeds (0), fails (1), or leaves the job with any of its slots (2). */
    void settle(int job, int how) {
      List<String> seats = new ArrayList<>();
      (how == 1 ? beforeResize : allowed)
          .get(job)
          .forEach((host, count) -> seats.addAll(Collections.nCopies(count, host)));
      Collections.shuffle(seats, random);
      int goal = goals.remove(job);
      int size = how == 0 ? goal : how == 1 ? seats.size() : 1 + random.nextInt(seats.size());
      Map<String, Integer> kept = new LinkedHashMap<>();
      seats.subList(0, size).forEach(host -> kept.merge(host, 1, Integer::sum));
      allowed.put(job, kept);
      tell(new Event.Settled(job, kept));
    }

    void configure(boolean mayDisable) {
      String settings =
          "idle-seconds = %d\nspare-hosts = %d\nstage-hosts = %d\ntimeout-seconds = 30\nsave-seconds = 9\nattempts = 2\n%s"
              .formatted(
                  random.nextInt(3) * 10,
                  random.nextInt(3),
                  1 + random.nextInt(3),
                  pick(List.of("", "always-on = 'n2'", mayDisable ? "disabled = 'n2'" : "")));
      rules = new PowerFile(hosts).parse("", settings).simulatedRules();
      tell(new Event.Configure(rules));
    }

    void restart() {
      state = new QueueState();
      journal.forEach(entry -> state.apply(entry.getValue(), entry.getKey()));
      scheduler = new Scheduler(state);
      tell(new Event.Open(hosts));
      tell(new Event.Configure(rules));
    }

    void ifAny(int job, Event event) {
      if (job > 0) {
        if (event instanceof Event.Interrupted) {
          allowed.remove(job);
          goals.remove(job);
        }
        tell(event);
      }
    }

    void tell(Event event) {
      if (event instanceof Event.Exited(int job, _)) {
        allowed.remove(job);
        goals.remove(job);
      }
      scheduler.accept(event, now).forEach(this::check);
    }

    void decide() {
      scheduler.decide(now).forEach(this::check);
      assertThat(scheduler.due()).isGreaterThan(now);
    }

    void check(Change change) {
      journal.add(Map.entry(now, change));
      switch (change) {
        case Change.Started(int job, Map<String, Integer> slots) -> {
          assertThat(onBattery || ended.contains(job) || allowed.containsKey(job)).isFalse();
          int size = QueueState.total(slots);
          assertThat(state.job(job).spec().sizes().startOn(size)).isEqualTo(size);
          give(job, slots);
        }
        case Change.Resizing(int job, int size, Map<String, Integer> slots) -> {
          SizeRange sizes = state.job(job).spec().sizes();
          int old = QueueState.total(allowed.get(job));
          assertThat(size).isBetween(size < old ? sizes.preferred() : old + 1, sizes.max());
          assertThat(QueueState.total(slots)).isEqualTo(Math.max(size, old));
          allowed
              .get(job)
              .forEach((host, count) -> assertThat(slots.get(host)).isGreaterThanOrEqualTo(count));
          assertThat(goals.put(job, size)).as("a resize under way").isNull();
          beforeResize.put(job, allowed.get(job));
          give(job, slots);
        }
        case Change.Ended(int job, _, _) -> assertThat(ended.add(job)).isTrue();
        case Change.Switched(String host, Power power) when power == Power.ON -> notOn.remove(host);
        case Change.Switched(String host, Power power) -> {
          assertThat(ranksOn(host)).as("ranks on %s, which is %s", host, power).isZero();
          assertThat(state.host(host).isOwn()).isFalse();
          if (power == Power.STOPPING && !onBattery) {
            assertThat(rules.hosts().apply(host).mode()).isEqualTo(HostRules.Mode.AUTOMATIC);
          }
          notOn.add(host);
        }
        case Change.Supplied(boolean battery, _) -> onBattery = battery;
        default -> {}
      }
    }

    void give(int job, Map<String, Integer> slots) {
      allowed.put(job, slots);
      for (HostSpec host : hosts) {
        assertThat(ranksOn(host.name()))
            .isLessThanOrEqualTo(notOn.contains(host.name()) ? 0 : host.slots());
      }
    }

    int ranksOn(String host) {
      return allowed.values().stream().mapToInt(slots -> slots.getOrDefault(host, 0)).sum();
    }

    <T> T pick(Collection<T> items) {
      return List.copyOf(items).get(random.nextInt(items.size()));
    }
  }
}
