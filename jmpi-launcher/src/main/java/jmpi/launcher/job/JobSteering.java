package jmpi.launcher.job;

import java.net.ProtocolException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.bootstrap.TermSignal;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.hosts.HostPool;
import org.jspecify.annotations.Nullable;

/** jmpirun's side of {@link Steering}: the resizes of a job with safe points, and its stop. */
final class JobSteering {
  private final Agents agents;
  private final Resizer resizer;
  private final HostPool hosts;
  private final Elasticity rules;
  private final Consumer<Failure> fail;
  private @Nullable HostFollower follower;
  private @Nullable SizeRules declared;
  private boolean handlesTerm;
  private volatile boolean checkpoints;
  private volatile boolean stopRequested;

  JobSteering(
      Agents agents, Resizer resizer, HostPool hosts, Elasticity rules, Consumer<Failure> fail) {
    this.agents = agents;
    this.resizer = resizer;
    this.hosts = hosts;
    this.rules = rules;
    this.fail = fail;
  }

  void receive(Frame frame) throws ProtocolException {
    int rank = frame.rank();
    FieldReader body = frame.fields();
    switch (frame.kind()) {
      case DECLARE ->
          declare(
              rank,
              body.flag(),
              SizeRules.of(body.number(), body.number(), body.number(), body.number()));
      case RETIRE -> ended(rank, "its program has left its safe points behind");
      case REQUEST -> ask(new ProgramResize(Question.of(frame, agents)));
      case READY -> resizer.ready(rank);
      case ACCEPT -> {
        Question question = Question.of(frame, agents);
        question.answer(new FieldWriter().flag(resizer.accept(question.body().number())));
      }
      case ABANDON -> resizer.abandon(body.number(), body.text());
      case RESIZED -> resizer.resized(rank, body.number());
      case TERMINATED -> terminated();
      case SAVED ->
          fail.accept(
              new Failure(
                  Failure.SAVED, "stopped at a checkpoint, from which the job can be resumed"));
      default -> throw new ProtocolException("the unexpected frame " + frame.kind());
    }
  }

  private void declare(int rank, boolean saves, SizeRules programs) {
    if (stopRequested) {
      agents.tell(new Frame(FrameKind.SAVE, rank, new byte[0]));
    }
    if (!resizer.speaksForJob(rank)) {
      return;
    }
    checkpoints = saves;
    declared = rules.sizes().within(programs);
    resizer.allow(declared);
    if (saves && !handlesTerm) {
      handlesTerm = true;
      TermSignal.handle(this::takesTerm);
    }
    if (follower == null && rules.hostsMillis() > 0) {
      follower = new HostFollower(agents, hosts, resizer, rules.hostsMillis());
    }
  }

  /** Notes that a rank will reach no more safe points. */
  void ended(int rank, String why) {
    if (declared != null && resizer.speaksForJob(rank)) {
      checkpoints = false;
      resizer.forbid(why);
    }
  }

  /** Takes a request for a size that the user or the program has named. */
  void ask(ResizeRequest request) {
    if (follower != null) {
      follower.standBack();
    }
    resizer.submit(request);
  }

  /** Several SIGTERMs may come for one stop: timeout(1) signals its child, and then its group. */
  private boolean takesTerm() {
    boolean takes = checkpoints;
    if (takes) {
      agents.later(this::terminated);
    }
    return takes;
  }

  void terminated() {
    if (stopRequested) {
      return;
    }
    stopRequested = true;
    if (checkpoints) {
      agents.terminal().say("SIGTERM: saving at the next safe point; SIGINT ends the job at once");
      agents.broadcast(Frame.of(FrameKind.SAVE));
    } else {
      fail.accept(new Failure(TermSignal.STATUS, "ended by SIGTERM"));
    }
  }

  boolean isStopRequested() {
    return stopRequested;
  }

  /** The rules for the size, if the program has ever had safe points. */
  Optional<SizeRules> declared() {
    return Optional.ofNullable(declared);
  }

  String state() {
    if (stopRequested) {
      return "saving";
    }
    OptionalInt goal = resizer.goal();
    return goal.isPresent() ? "resizing to " + goal.getAsInt() : JobState.RUNNING;
  }

  String range() {
    return resizer.sizes().map(SizeRules::range).orElse(JobState.FIXED);
  }

  /** The job has failed or finished. */
  void over() {
    checkpoints &= stopRequested;
    if (follower != null) {
      follower.stop();
    }
  }
}
