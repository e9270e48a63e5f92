package jmpi.launcher.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.SpawnOrder;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.ToRank;
import org.junit.jupiter.api.Test;

/**
 * Seeded jobs in which things happen in any order. {@link Invariants} checks every step of each.
 */
class RandomJobsTest {
  private static final int JOBS = Integer.getInteger("jobs", 150);
  private static final int STEPS = 400;

  private final Set<String> seen = new TreeSet<>();

  @Test
  void aJobWithoutFaultsSucceedsAndWaitsForNoTimeLimit() {
    forEachSeed(
        this::change,
        (job, waitedMillis) -> {
          assertThat(job.machine.failure()).isEmpty();
          assertThat(waitedMillis).isZero();
          assertThat(job.invariants.unanswered()).isEmpty();
        });
    assertThat(seen)
        .contains("resized from", "moved ranks", "Spawned", "PeerLeft", "a later request");
  }

  @Test
  void whatFailsBeforeItHasJoinedOrAfterItHasLeftCostsTheJobNothing() {
    forEachSeed(
        job -> {
          job.setbackPercent = 15;
          change(job);
          SimulatedRank rank = anyRank(job);
          if (rank != null
              && (rank.isReleased()
                  || (rank.world.first() > 0
                      && rank.stage.compareTo(SimulatedRank.Stage.IN_INIT) <= 0))) {
            rank.exit(137, false);
          }
        },
        (job, _) -> {
          assertThat(job.machine.failure()).isEmpty();
          assertThat(job.invariants.unanswered()).isEmpty();
        });
    assertThat(seen).contains("SpawnFailed", "cannot resize", "cannot follow", "PeerLost");
  }

  @Test
  void aJobEndsWhateverHappensToIt() {
    forEachSeed(
        job -> {
          job.setbackPercent = 10;
          change(job);
          if (job.random.nextInt(8) == 0) {
            harm(job);
          }
        },
        (job, _) -> {
          job.machine.failure().ifPresent(failure -> seen.add("status " + failure.status()));
          if (!job.rules.survives() && job.machine.failure().isEmpty()) {
            assertThat(job.history).noneMatch(step -> isCrashOfMember(job, step.event()));
          }
        });
    assertThat(seen)
        .contains("goes on without it", "status 1", "status 3", "status 75", "status 137");
  }

  /** An exit with a status of its own fails a job, unless the rank has been given up by then. */
  private static boolean isCrashOfMember(SimulatedJob job, Event event) {
    return event instanceof Event.Received(_, FromAgent.OfRank(int rank, FromRank.Exited exit))
        && exit.status() == 3
        && job.plan.world().contains(rank)
        && job.effects(Effect.Send.class).stream()
            .noneMatch(send -> send.message() instanceof ToAgent.ForRanks(_, _, ToRank.Offered _));
  }

  /** Something that a user or a program may do at any time. */
  private void change(SimulatedJob job) {
    SimulatedRank rank = anyRank(job);
    int size = 1 + job.random.nextInt(8);
    switch (job.random.nextInt(12)) {
      case 0 -> job.askForSize(size);
      case 1 -> job.apply(new Event.HostsRead("hostfile", job.random.nextBoolean()));
      case 2 -> job.apply(new Event.Signalled("USR2"));
      case 3 -> job.pass(job.random.nextInt(200));
      case 4 ->
          ask(
              rank,
              question ->
                  new FromRank.Spawn(
                      question, List.of(new SpawnOrder(List.of("Main"), 1 + size / 4, Map.of()))));
      case 5 ->
          ask(
              job.program.ranks.get(job.program.leader),
              question -> new FromRank.RequestSize(question, size));
      case 6 -> ask(rank, question -> new FromRank.Publish(question, "name", "value"));
      default -> {}
    }
  }

  private static void ask(SimulatedRank rank, IntFunction<FromRank> question) {
    if (rank != null) {
      rank.ask(question);
    }
  }

  private void harm(SimulatedJob job) {
    SimulatedRank rank = anyRank(job);
    SimulatedAgent agent = job.agents.get(job.random.nextInt(job.agents.size()));
    if (rank == null) {
      return;
    }
    switch (job.random.nextInt(11)) {
      case 0 -> rank.exit(137, false);
      case 1 -> rank.exit(3, false);
      case 2 -> rank.exit(0, false);
      case 3 -> {
        rank.send(new FromRank.Exiting());
        rank.exit(job.random.nextBoolean() ? 3 : 0, false);
      }
      case 4 ->
          rank.send(
              new FromRank.Aborted(
                  1, "threw", true, job.random.nextBoolean(), job.random.nextInt(3) - 1));
      case 5 -> rank.send(new FromRank.Unreachable(anyRank(job).id, "no route"));
      case 6 -> agent.lose();
      case 7 -> agent.tell(new FromAgent.Failed(0, 1, "its agent was told to end"));
      case 8 -> agent.tell(new FromAgent.Terminated());
      case 9 -> job.apply(new Event.Terminated());
      default -> {
        job.apply(new Event.Interrupted(job.random.nextInt(2) * 5000));
        agent.vanish();
      }
    }
  }

  private static SimulatedRank anyRank(SimulatedJob job) {
    List<SimulatedRank> ranks = List.copyOf(job.program.ranks.values());
    return ranks.isEmpty() ? null : ranks.get(job.random.nextInt(ranks.size()));
  }

  private void forEachSeed(
      Consumer<SimulatedJob> meanwhile, BiConsumer<SimulatedJob, Long> verdict) {
    for (int seed = 0; seed < JOBS; seed++) {
      Random shape = new Random(seed * 0x9E3779B97F4A7C15L);
      SimulatedJob job =
          new SimulatedJob(
              shape.nextLong(),
              1 + shape.nextInt(3),
              1 + shape.nextInt(3),
              shape.nextBoolean(),
              shape.nextInt(3) == 0);
      job.program.usesMpi = shape.nextInt(20) > 0;
      job.program.malleable = shape.nextInt(5) > 0;
      try {
        for (int step = shape.nextInt(STEPS);
            step > 0 && job.machine.state() != JobState.ENDED;
            step--) {
          for (int burst = shape.nextInt(16); burst > 0; burst--) {
            job.step();
          }
          meanwhile.accept(job);
          job.machine.status();
        }
        verdict.accept(job, job.finish());
        replayUnobserved(job);
        noteWhatHappened(job);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(
            "seed " + seed + ", whose last events were\n" + lastEvents(job), e);
      }
    }
  }

  /** The same events give the same effects, though nobody asks this machine how it stands. */
  private static void replayUnobserved(SimulatedJob job) {
    JobMachine twin = new JobMachine(job.plan, job.hosts, job.rules);
    for (SimulatedJob.Step step : job.history) {
      assertThat(twin.apply(step.event(), step.millis())).isEqualTo(step.effects());
    }
    assertThat(twin.failure()).isEqualTo(job.machine.failure());
  }

  /** So that a test can show that its jobs got as far as it is meant to look. */
  private void noteWhatHappened(SimulatedJob job) {
    for (Effect effect : job.effects(Effect.class)) {
      switch (effect) {
        case Effect.Send(_, ToAgent.ForRanks(_, _, ToRank message)) ->
            seen.add(message.getClass().getSimpleName());
        case Effect.Say _, Effect.Reply _ ->
            Stream.of(
                    "resized from",
                    "moved ranks",
                    "a later request",
                    "cannot resize",
                    "cannot follow",
                    "goes on without it")
                .filter(effect.toString()::contains)
                .forEach(seen::add);
        default -> {}
      }
    }
  }

  private static String lastEvents(SimulatedJob job) {
    List<SimulatedJob.Step> steps =
        job.history.stream()
            .filter(step -> !(step.event() instanceof Event.Tick) || !step.effects().isEmpty())
            .toList();
    return steps.stream()
        .skip(Math.max(0, steps.size() - 60))
        .map(SimulatedJob.Step::toString)
        .collect(Collectors.joining("\n"));
  }
}
