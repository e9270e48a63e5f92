package jmpi.launcher.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.ToRank;
import jmpi.internal.control.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Orders of events that processes would seldom give. Each job has two hosts of two ranks. */
class JobMachineTest {
  private final SimulatedJob job = running(false);

  private static SimulatedJob running(boolean survives) {
    SimulatedJob job = new SimulatedJob(1, 2, 2, false, survives);
    job.settle();
    return job;
  }

  private void from(int rank, FromRank message) {
    job.apply(new Event.Received(rank / 2, new FromAgent.OfRank(rank, message)));
  }

  private Failure failure() {
    return job.machine.failure().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"nothing", "list", "resize"})
  void aHostThatIsLostWithItsRanksLastOutputFailsTheJobWhateverWasAskedBefore(String asked) {
    switch (asked) {
      case "list" ->
          assertThat(job.machine.status().hosts()).containsExactly("n0", "n0", "n1", "n1");
      case "resize" -> job.askForSize(4);
      default -> {}
    }
    job.settle();
    for (int rank = 0; rank < 4; rank++) {
      from(rank, new FromRank.Closed());
    }
    from(2, new FromRank.Exited(0, false));
    from(3, new FromRank.Exited(0, false));
    job.apply(new Event.HostLost(1, 1, "lost host n1"));
    assertThat(failure()).isEqualTo(Failure.ofLoss("lost host n1"));
  }

  @Test
  void aHostWhoseRanksHaveEndedEarlyKeepsRunningSinceThreadsStillServeTheirPeers() {
    for (int rank : List.of(2, 3)) {
      from(rank, new FromRank.Closed());
      from(rank, new FromRank.Exited(0, false));
    }
    job.pass(60_000);
    assertThat(stoppedAgents()).isEmpty();
  }

  @Test
  void aHostThatAShrinkHasLeftIsGivenBack() {
    job.askForSize(2);
    job.settle();
    assertThat(stoppedAgents()).containsExactly(1);
    assertThat(job.machine.state()).isEqualTo(JobState.RUNNING);
  }

  private List<Integer> stoppedAgents() {
    return job.effects(Effect.Send.class).stream()
        .filter(send -> send.message() instanceof ToAgent.Stop)
        .map(Effect.Send::host)
        .toList();
  }

  @Test
  void aLiveRankThatAnotherCannotReachFailsTheJobAsALoss() {
    from(0, new FromRank.Unreachable(3, "no route"));
    from(3, new FromRank.Unreachable(0, "no route"));
    job.settle();
    assertThat(failure())
        .isEqualTo(Failure.ofLoss("rank 3 on n1 was cut off from rank 0 on n0: no route"));
  }

  @Test
  void aNewRankThatCannotReachAnOldOneFailsOnlyTheResize() {
    job.askForSize(5);
    while (!job.program.ranks.containsKey(4)) {
      assertThat(job.step()).isTrue();
    }
    job.program.ranks.get(4).send(new FromRank.Unreachable(0, "no route"));
    job.settle();
    assertThat(job.machine.state()).isEqualTo(JobState.RUNNING);
    assertThat(job.effects(Effect.Reply.class).toString()).contains("cut off from rank 0");
  }

  @Test
  void aRankThatCannotReachOneThatHasClosedIsToldThatItIsLost() {
    from(3, new FromRank.Closed());
    from(0, new FromRank.Unreachable(3, "refused"));
    assertThat(job.effects(Effect.Send.class).getLast().toString())
        .contains(new ToRank.PeerLost(3, "refused").toString());
    assertThat(job.machine.state()).isEqualTo(JobState.RUNNING);
  }

  @Test
  void aRankThatBlamesAPeerGivesWayToThatPeersFailure() {
    from(0, new FromRank.Aborted(1, "threw", true, true, World.NO_RANK));
    job.pass(299);
    from(3, new FromRank.Exited(7, false));
    assertThat(failure())
        .isEqualTo(new Failure(7, "rank 3 on n1 exited with status 7, before closing MPI"));
  }

  @Test
  void aRankThatBlamesAPeerForNothingIsTheFailureAndAllowsARestart() {
    from(0, new FromRank.Aborted(1, "threw", true, true, World.NO_RANK));
    job.pass(301);
    assertThat(failure().message()).isEqualTo("rank 0 on n0 threw");
    assertThat(job.machine.loss()).isPresent();
  }

  @Test
  void aClosedPeerGetsLongerToFailSinceItMayBeUnwinding() {
    from(3, new FromRank.Closed());
    from(0, new FromRank.Aborted(1, "threw", true, true, 3));
    job.pass(3000);
    assertThat(job.machine.state()).isEqualTo(JobState.RUNNING);
    job.pass(400);
    assertThat(job.machine.closedPeer()).isEqualTo(3);
    assertThat(job.machine.loss()).isEmpty();
  }

  @Test
  void aRankOnItsWayOutStopsTheJobAtOnceAndGivesItItsStatusLater() {
    from(1, new FromRank.Exiting());
    assertThat(job.machine.state()).isEqualTo(JobState.STOPPING);
    from(0, new FromRank.Exited(143, false));
    from(1, new FromRank.Exited(9, false));
    assertThat(failure().status()).isEqualTo(9);
  }

  @Test
  void aSilentAgentIsGivenUpButNotWhileOutputIsPending() {
    job.machine.apply(new Event.Failed(Failure.ofLoss("killed")), 0);
    job.machine.apply(new Event.Received(0, new FromAgent.Done()), 0);
    assertThat(job.machine.apply(new Event.Tick(true), 60_000)).isEmpty();
    assertThat(job.machine.apply(new Event.Tick(false), 63_000))
        .containsExactly(new Effect.HangUp(1));
    assertThat(job.machine.loss().orElseThrow().hosts()).containsExactly(job.hosts.get(1));
  }

  @Test
  void sigtermAfterALossKeepsTheJobFromBeingRestarted() {
    from(1, new FromRank.Exited(143, false));
    assertThat(job.machine.loss()).isPresent();
    from(2, new FromRank.Terminated());
    assertThat(job.machine.loss()).isEmpty();
  }

  @Test
  void aJobThatSurvivesLossesFailsIfNoRankComesThrough() {
    SimulatedJob survivor = running(true);
    survivor.program.ranks.values().forEach(rank -> rank.exit(137, false));
    survivor.finish();
    assertThat(survivor.machine.failure().orElseThrow().status()).isEqualTo(137);
  }

  @Test
  void aMessageAboutAnUnknownRankFailsTheJob() {
    from(0, new FromRank.Relay(4, new byte[0]));
    assertThat(failure().message()).isEqualTo("host n0 sent a message about rank 4");
  }
}
