package jmpi.launcher.lifecycle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.HostAddresses;
import jmpi.internal.control.HostSurvey;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.ToRank;
import jmpi.internal.control.World;
import jmpi.launcher.spi.Host;

/** An agent of a {@link SimulatedJob}, with its connection to jmpirun. */
final class SimulatedAgent {
  final Host host;
  final List<SimulatedRank> ranks = new ArrayList<>();
  private final SimulatedJob job;
  private final int index;
  private final Queue<ToAgent> down = new ArrayDeque<>();
  private final Queue<Event> up = new ArrayDeque<>();
  private World newest;
  private int running;
  private boolean ending;
  private boolean gone;

  SimulatedAgent(SimulatedJob job, int index, Host host, JobPlan plan) {
    this.job = job;
    this.index = index;
    this.host = host;
    if (host.local()) {
      return;
    }
    if (plan.world().first() > 0 && job.hasSetback()) {
      lose();
    } else {
      post(new Event.AgentUp(index));
    }
  }

  /** The host fails, and jmpirun notices. */
  void lose() {
    post(new Event.HostLost(index, 1, "lost host " + host.name()));
    vanish();
  }

  /** The agent and its ranks say nothing more. */
  void vanish() {
    gone = true;
    ranks.forEach(SimulatedRank::vanish);
  }

  void tell(FromAgent message) {
    post(new Event.Received(index, message));
  }

  private void post(Event event) {
    if (!gone) {
      up.add(event);
      job.later(() -> job.apply(up.remove()));
    }
  }

  void send(ToAgent message) {
    down.add(message);
    job.later(() -> receive(down.remove()));
  }

  private void receive(ToAgent message) {
    if (gone) {
      return;
    }
    switch (message) {
      case ToAgent.Start start -> start(start.assignment().plan());
      case ToAgent.Survey survey -> {
        List<Integer> unreached =
            survey.world() > 0 && job.hasSetback() ? List.of(survey.hosts().size() - 1) : List.of();
        tell(new FromAgent.Surveyed(survey.world(), new HostSurvey(unreached, List.of())));
      }
      case ToAgent.Go _ -> welcome();
      case ToAgent.ForRanks(int first, int end, ToRank forRanks) -> {
        ranks.stream()
            .filter(rank -> first <= rank.id && rank.id < end)
            .forEach(rank -> rank.receive(forRanks));
        ending |= forRanks instanceof ToRank.AllClosed;
      }
      case ToAgent.Kill kill ->
          ranks.stream()
              .filter(rank -> rank.id == kill.rank())
              .forEach(rank -> rank.exit(137, true));
      case ToAgent.Stop _ -> {
        ending = true;
        ranks.forEach(rank -> job.later(() -> rank.exit(143, false)));
      }
      default -> {}
    }
    endIfOver();
  }

  private void start(JobPlan plan) {
    newest = plan.world();
    for (int rank : plan.ranksOn(index)) {
      ranks.add(new SimulatedRank(job, this, rank, newest));
      running++;
    }
    if (plan.needsSurvey()) {
      tell(new FromAgent.Listening(newest.first(), HostAddresses.NONE));
    } else {
      welcome();
    }
  }

  private void welcome() {
    ToRank welcome = new ToRank.Welcome(job.plan.job(), newest);
    ranks.stream().filter(rank -> newest.contains(rank.id)).forEach(rank -> rank.receive(welcome));
  }

  void rankExited() {
    running--;
    endIfOver();
  }

  private void endIfOver() {
    if (ending && running == 0) {
      tell(new FromAgent.Done());
      gone = true;
    }
  }
}
