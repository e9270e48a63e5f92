package jmpi.launcher.lifecycle;

import java.util.Optional;
import java.util.OptionalInt;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.ToRank;
import org.jspecify.annotations.Nullable;

/** jmpirun's side of a job with safe points: its resizes, and its stop at a checkpoint. */
final class Malleability {
  private final Hosts hosts;
  private final Progress progress;
  private final Growth growth;
  private final Resizer resizer;
  private final HostFollower follower;
  private final Effects effects;
  private final Elasticity rules;
  private @Nullable SizeRules declared;
  private boolean checkpoints;
  private boolean catchesTerm;
  private boolean stopRequested;

  Malleability(
      Hosts hosts,
      Progress progress,
      Growth growth,
      Resizer resizer,
      Effects effects,
      Elasticity rules) {
    this.hosts = hosts;
    this.progress = progress;
    this.growth = growth;
    this.resizer = resizer;
    this.effects = effects;
    this.rules = rules;
    follower = new HostFollower(hosts, resizer, effects);
  }

  void take(Event.Elastic event) {
    switch (event) {
      case Event.ResizeAsked asked -> ask(new CommandResize(asked, effects));
      case Event.Placed placed -> growth.placed(placed);
      case Event.NotPlaced refusal -> growth.notPlaced(refusal);
      case Event.HostsRead read -> follower.read(read);
      case Event.HostsUnreadable(String problem) ->
          follower.complain(problem + "; the job keeps its hosts");
    }
  }

  void receive(Rank rank, FromRank.Resizing message) {
    switch (message) {
      case FromRank.RequestSize request -> ask(new ProgramResize(rank, request, hosts, effects));
      case FromRank.Ready() -> resizer.ready(rank);
      case FromRank.Accept(int question, int serial) ->
          hosts.tell(rank, new ToRank.AcceptAnswer(question, resizer.accept(serial)));
      case FromRank.Abandon(int serial, String reason) -> resizer.abandon(serial, reason);
      case FromRank.Resized(int serial) -> resizer.resized(rank, serial);
      case FromRank.Saved() ->
          progress.fail(
              new Failure(
                  Failure.SAVED, "stopped at a checkpoint, from which the job can be resumed"));
    }
  }

  /** Takes a request for a size that the user or the program has named. */
  private void ask(ResizeRequest request) {
    follower.standBack();
    resizer.submit(request);
  }

  void reachedSafePoints(Rank rank, FromRank.SafePointsBegan began) {
    if (stopRequested) {
      hosts.tell(rank, new ToRank.Save());
    }
    if (!resizer.speaksForJob(rank)) {
      return;
    }
    if (declared == null && rules.hostsMillis() > 0) {
      effects.add(new Effect.WatchHosts(rules.hostsMillis()));
    }
    checkpoints = began.checkpoints();
    declared = rules.sizes().within(began.sizes());
    resizer.allow(declared);
    if (checkpoints && !catchesTerm) {
      catchesTerm = true;
      effects.add(new Effect.CatchTerm());
    }
  }

  void leftSafePoints(Rank rank, String why) {
    if (declared != null && resizer.speaksForJob(rank)) {
      checkpoints = false;
      resizer.forbid(why);
    }
  }

  /** Several SIGTERMs may come for one stop: timeout(1) signals its child, and then its group. */
  boolean savesOnTerm() {
    return checkpoints && (stopRequested || !progress.isOver());
  }

  /** In a job that has failed already, this only keeps it from being restarted. */
  void terminated() {
    if (stopRequested) {
      return;
    }
    stopRequested = true;
    if (!checkpoints) {
      progress.fail(new Failure(Failure.TERMINATED, "ended by SIGTERM"));
    } else if (!progress.isOver()) {
      effects.say("SIGTERM: saving at the next safe point; SIGINT ends the job at once");
      hosts.tellAll(new ToRank.Save());
    }
  }

  boolean isStopRequested() {
    return stopRequested;
  }

  /** The rules for the size, if the program has ever had safe points. */
  Optional<SizeRules> declared() {
    return Optional.ofNullable(declared);
  }

  /** What the job is doing, as {@code jmpirun list} says it. */
  String activity() {
    OptionalInt goal = resizer.goal();
    return stopRequested
        ? "saving"
        : goal.isPresent() ? "resizing to " + goal.getAsInt() : "running";
  }

  String range() {
    return resizer.sizes().map(SizeRules::range).orElse(JobStatus.FIXED);
  }
}
