package jmpi.launcher.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.Supervision;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.ToRank;

/**
 * What must hold in every job. It knows only the events and effects, and none of the machine's
 * books.
 */
final class Invariants {
  /** The longest grace period, and the time that agents get beyond it. */
  private static final long LONGEST_STOP_MILLIS = Supervision.DEFAULT.signalGraceMillis() + 2500L;

  private final Set<Integer> up = new HashSet<>();
  private final Set<Integer> hungUp = new HashSet<>();
  private final Set<Integer> addressed = new HashSet<>();
  private final Set<Integer> closed = new HashSet<>();
  private final Set<Integer> exited = new HashSet<>();
  private final Set<Integer> released = new HashSet<>();
  private final Set<Integer> killed = new HashSet<>();
  private final Map<Integer, SimulatedJob.Step> announced = new HashMap<>();
  private final Map<Integer, Integer> unanswered = new HashMap<>();
  private JobPlan plan;
  private JobState state = JobState.STARTING;
  private Failure failure;
  private long stoppingSinceMillis;
  private SimulatedJob.Step lastChecked;

  /** The sizes that {@code jmpirun resize} has asked for, and not heard of since. */
  Collection<Integer> unanswered() {
    return unanswered.values();
  }

  void check(SimulatedJob.Step step, JobMachine machine) {
    note(step.event());
    if (state == JobState.ENDED) {
      assertThat(step.effects()).as("effects after the end").isEmpty();
    }
    for (Effect effect : step.effects()) {
      if (effect instanceof Effect.HangUp(int host)) {
        assertThat(hungUp.add(host)).as("the first hang-up on " + host).isTrue();
      } else if (effect instanceof Effect.StartWorld start) {
        starts(start);
      } else if (effect instanceof Effect.Send(int host, ToAgent message)) {
        sends(step, host, message);
      } else if (effect instanceof Effect.Reply reply) {
        Integer size = unanswered.remove(reply.caller());
        assertThat(size).as("the size that " + reply + " is the one answer to").isNotNull();
        assertThat(!reply.resized() || machine.status().ranks() == size)
            .as("%s is true", reply)
            .isTrue();
      }
    }
    moves(step, machine);
  }

  void checkEnd() {
    assertThat(hungUp).as("the agents hung up on").hasSameSizeAs(plan.job().hostNames());
  }

  private void note(Event event) {
    switch (event) {
      case Event.AgentUp(int host) -> up.add(host);
      case Event.ResizeAsked(int caller, int size) when !state.isOver() ->
          unanswered.put(caller, size);
      case Event.Received(_, FromAgent.OfRank(int rank, FromRank.Address _)) -> addressed.add(rank);
      case Event.Received(_, FromAgent.OfRank(int rank, FromRank.Closed _)) -> closed.add(rank);
      case Event.Received(_, FromAgent.OfRank(int rank, FromRank.Exited _)) -> exited.add(rank);
      case Event.Received(_, FromAgent.OfRank(int rank, FromRank.Released _)) -> released.add(rank);
      default -> {}
    }
  }

  private void starts(Effect.StartWorld start) {
    assertThat(state)
        .as("the state in which ranks start")
        .isIn(JobState.STARTING, JobState.RUNNING);
    assertThat(start.plan().world().first())
        .as("the next id")
        .isEqualTo(plan == null ? 0 : plan.size());
    assertThat(start.agents()).noneMatch(hungUp::contains);
    assertThat(start.agents().stream().map(start.hosts()::get)).doesNotHaveDuplicates();
    start.agents().stream().filter(host -> start.hosts().get(host).local()).forEach(up::add);
    plan = start.plan();
  }

  private void sends(SimulatedJob.Step step, int host, ToAgent message) {
    if (!up.contains(host)
        || hungUp.contains(host)
        || (state.isOver() && !(message instanceof ToAgent.Stop))) {
      throw new AssertionError(message + " to agent " + host + ", which cannot take it");
    }
    if (message instanceof ToAgent.Kill(int rank)) {
      killed.add(rank);
    } else if (message instanceof ToAgent.ForRanks addressedTo) {
      tells(step, addressedTo);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Two steps may be equal, and yet be two.
  private void tells(SimulatedJob.Step step, ToAgent.ForRanks to) {
    boolean first = lastChecked != step;
    switch (to.message()) {
      case ToRank.Addresses(List<byte[]> all) when first -> {
        lastChecked = step;
        assertThat(all).hasSize(to.end() - to.first());
        assertThat(IntStream.range(to.first(), to.end())).allMatch(addressed::contains);
      }
      case ToRank.AllClosed() when first -> {
        lastChecked = step;
        assertThat(IntStream.range(0, plan.size()))
            .as("ranks when all are said to have closed")
            .allMatch(rank -> closed.contains(rank) || killed.contains(rank) || isGone(rank));
      }
      case ToRank.Release() -> assertThat(closed).contains(to.first());
      case ToRank.PeerLeft(int peer) ->
          departs(step, peer, closed.contains(peer) && (released.contains(peer) || isGone(peer)));
      // This answers one rank, which shares no memory with a peer that it cannot reach.
      case ToRank.PeerLost(int peer, _) when to.end() == to.first() + 1 ->
          assertThat(closed.contains(peer) || isGone(peer)).as("rank %d has closed", peer).isTrue();
      case ToRank.PeerLost(int peer, _) when to.first() == 0 -> departs(step, peer, isGone(peer));
      default -> {}
    }
  }

  /** Peers reuse a rank's shared memory once they hear of its end, so it must be true by then. */
  private void departs(SimulatedJob.Step step, int rank, boolean isTrue) {
    assertThat(isTrue).as("rank %d is gone when the others hear so", rank).isTrue();
    assertThat(announced.computeIfAbsent(rank, _ -> step))
        .as("rank %d departs once", rank)
        .isSameAs(step);
  }

  private boolean isGone(int rank) {
    return exited.contains(rank) || hungUp.contains(plan.job().hostOfRank().get(rank));
  }

  private void moves(SimulatedJob.Step step, JobMachine machine) {
    Failure now = machine.failure().orElse(null);
    boolean interrupts = step.event() instanceof Event.Interrupted;
    if (machine.state().compareTo(state) < 0) {
      throw new AssertionError(state + " went back to " + machine.state());
    }
    if (failure != null && !failure.equals(now) && !interrupts) {
      assertThat(failure.message())
          .as("a first failure that gave way to " + now)
          .contains("without closing MPI");
    }
    if (machine.state() == JobState.STOPPING) {
      stoppingSinceMillis =
          state != JobState.STOPPING || interrupts ? step.millis() : stoppingSinceMillis;
      assertThat(step.millis() - stoppingSinceMillis).isLessThanOrEqualTo(LONGEST_STOP_MILLIS);
      assertThat(now).isNotNull();
    }
    state = machine.state();
    failure = now;
  }
}
