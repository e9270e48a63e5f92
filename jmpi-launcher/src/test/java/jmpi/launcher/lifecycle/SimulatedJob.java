package jmpi.launcher.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.JobDescription;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.JvmSharing;
import jmpi.internal.control.NetworkRules;
import jmpi.internal.control.Program;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.Supervision;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.World;
import jmpi.launcher.spi.Host;

/**
 * A {@link JobMachine} among agents, ranks and a placer that are plain objects. Whatever can happen
 * next waits in one list, from which a seeded choice is taken. Only the messages between the
 * machine and one agent keep their order, as on a connection.
 */
final class SimulatedJob {
  private static final Program MAIN =
      new Program(
          "java",
          true,
          List.of(),
          List.of(),
          List.of("Main"),
          List.of(),
          List.of(),
          false,
          false,
          Map.of(),
          "/",
          false,
          List.of());

  final Random random;
  final JobMachine machine;
  final JobPlan plan;
  final List<Host> hosts = new ArrayList<>();
  final Elasticity rules;
  final SimulatedProgram program = new SimulatedProgram();
  final List<SimulatedAgent> agents = new ArrayList<>();
  final Invariants invariants = new Invariants();
  final List<Step> history = new ArrayList<>();

  /** How often in 100 a placement, or a new host's start or survey, fails. */
  int setbackPercent;

  private final List<Runnable> possible = new ArrayList<>();
  private long nowMillis;
  private int callers;

  record Step(Event event, long millis, List<Effect> effects) {}

  /** A job that has been started. Its first host is jmpirun's own if {@code firstIsLocal}. */
  SimulatedJob(long seed, int hostCount, int ranksPerHost, boolean firstIsLocal, boolean survives) {
    random = new Random(seed);
    for (int host = 0; host < hostCount; host++) {
      hosts.add(new Host("n" + host, null, 0, host == 0 && firstIsLocal));
    }
    int size = hostCount * ranksPerHost;
    List<Integer> ranks = World.initial(size).peers();
    JobDescription job =
        new JobDescription(
            "job",
            "00",
            ranks.stream().map(rank -> rank / ranksPerHost).toList(),
            ranks,
            hosts.stream().map(Host::name).toList(),
            List.of(),
            Map.of());
    NetworkRules network = new NetworkRules(List.of(), List.of(), 0, 0, 1000);
    plan =
        new JobPlan(
            job,
            List.of(MAIN),
            Collections.nCopies(size, 0),
            JvmSharing.NONE,
            List.of(),
            network,
            Supervision.DEFAULT,
            World.initial(size),
            hostCount > 1);
    rules = new Elasticity(SizeRules.of(0, 0, 0, 0), survives, 1000);
    machine = new JobMachine(plan, hosts, rules);
    apply(new Event.Started());
  }

  void later(Runnable happening) {
    possible.add(happening);
  }

  /** Lets one thing happen, and says whether there was any. */
  boolean step() {
    if (possible.isEmpty()) {
      return false;
    }
    Collections.swap(possible, random.nextInt(possible.size()), possible.size() - 1);
    possible.removeLast().run();
    return true;
  }

  /** Lets everything happen that needs no time to pass. */
  void settle() {
    for (int steps = 0; step(); steps++) {
      if (steps > 10_000_000) {
        throw new AssertionError("the job never comes to rest");
      }
    }
  }

  void pass(long millis) {
    nowMillis += millis;
    apply(new Event.Tick(false));
  }

  /** Has the program end, and gives the time that had to pass until the job had. */
  long finish() {
    long start = nowMillis;
    program.finish();
    for (settle(); machine.state() != JobState.ENDED; settle()) {
      assertThat(nowMillis - start).as("the time for which the job has hung").isLessThan(60_000);
      pass(100);
    }
    invariants.checkEnd();
    return nowMillis - start;
  }

  void askForSize(int size) {
    apply(new Event.ResizeAsked(callers++, size));
  }

  /** Every effect so far of one kind. */
  <T extends Effect> List<T> effects(Class<T> kind) {
    return history.stream()
        .flatMap(step -> step.effects.stream())
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  boolean hasSetback() {
    return random.nextInt(100) < setbackPercent;
  }

  void apply(Event event) {
    List<Effect> effects = machine.apply(event, nowMillis);
    history.add(new Step(event, nowMillis, effects));
    invariants.check(history.getLast(), machine);
    effects.forEach(this::perform);
  }

  private void perform(Effect effect) {
    switch (effect) {
      case Effect.StartWorld start -> {
        for (int host : start.agents()) {
          if (host == agents.size()) {
            agents.add(new SimulatedAgent(this, host, start.hosts().get(host), start.plan()));
          }
          agents.get(host).send(new ToAgent.Start(new Assignment(start.plan(), host, Map.of())));
        }
      }
      case Effect.Send send -> agents.get(send.host()).send(send.message());
      case Effect.HangUp hangUp -> agents.get(hangUp.host()).vanish();
      case Effect.Place place -> later(() -> apply(answer(place)));
      default -> {}
    }
  }

  private Event answer(Effect.Place place) {
    if (hasSetback()) {
      return new Event.NotPlaced(place.serial(), "no room");
    }
    NewRanks ranks =
        switch (place.order()) {
          case PlacementOrder.ForSpawn spawn ->
              somewhere(spawn.orders().getFirst().count(), List.of());
          case PlacementOrder.ForSize order ->
              somewhere(
                  Math.max(order.size() - order.hosts().size(), 0),
                  World.initial(Math.min(order.size(), order.hosts().size())).peers());
          case PlacementOrder.ForHosts order ->
              somewhere(
                  1 + random.nextInt(2),
                  World.initial(order.hosts().size()).peers().stream()
                      .filter(_ -> random.nextBoolean())
                      .toList());
        };
    return new Event.Placed(place.serial(), ranks);
  }

  /** On the job's first hosts, or on as many others. */
  private NewRanks somewhere(int count, List<Integer> kept) {
    List<Host> chosen =
        random
            .ints(count, 0, 2 * hosts.size())
            .mapToObj(
                host ->
                    host < hosts.size() ? hosts.get(host) : new Host("n" + host, null, 0, false))
            .toList();
    return new NewRanks(
        chosen, Collections.nCopies(count, MAIN), kept, new NewRanks.Supply(100, false));
  }
}
