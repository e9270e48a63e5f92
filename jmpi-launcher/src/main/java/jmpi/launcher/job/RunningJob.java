package jmpi.launcher.job;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.bootstrap.SignalAction;
import jmpi.internal.bootstrap.TermSignal;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.HostAddresses;
import jmpi.internal.control.HostSurvey;
import jmpi.internal.control.Supervision;
import jmpi.internal.deadlock.WatchedJob.Stage;
import jmpi.launcher.diagnosis.Diagnosis;
import jmpi.launcher.observe.ObservedJob;
import jmpi.launcher.profile.ProfileFolder;
import jmpi.launcher.spi.Host;
import org.jspecify.annotations.Nullable;

/** Runs a job from the start of its agents to their end, and names its first failure. */
public final class RunningJob {
  private static final long TICK_MILLIS = 25;

  /** How long a rank that lost a peer waits to see whether that peer's failure explains it. */
  private static final long CAUSE_MILLIS = 300;

  private static final long UNWINDING_MILLIS = 3000;

  /** How long agents get, beyond the ranks' grace period, to report that those have ended. */
  private static final long STOP_MILLIS = 2500;

  /** The same after a signal, when somebody is waiting. */
  private static final long SIGNAL_STOP_MILLIS = 800;

  /** The least grace period of ranks that have a profile to send. */
  private static final int PROFILE_GRACE_MILLIS = 2000;

  private static final int BROKEN_PIPE = 141;
  private static final int NOBODY = -1;

  private final Agents agents;
  private final Terminal terminal;
  private final TimeLimit limit;
  private final Ranks ranks;
  private final AddressBook addresses;
  private final ObservedJob observed;
  private final Debugging debugging;
  private final Diagnosis diagnosis;
  private final Resources resources;
  private final Elasticity elasticity;
  private final Set<String> notices = new HashSet<>();
  private final LeftoverReport leftovers = new LeftoverReport();
  private final Set<Host> lostHosts = new HashSet<>();
  private int agentsUp;
  private @Nullable Changes changes;
  private @Nullable Profiling profiling;
  private @Nullable InputPump input;
  private @Nullable Failure failure;
  private @Nullable Failure consequence;
  private @Nullable Failure cutOff;
  private int leavingRank = NOBODY;
  private int finishedRank = NOBODY;
  private long deadlineMillis = Long.MAX_VALUE;
  private volatile boolean over;
  private volatile boolean signalled;
  private volatile long signalDeadlineMillis;
  private List<String> forwarded = List.of();

  /** A job that has yet to start. */
  public RunningJob(
      Agents agents,
      TimeLimit limit,
      Resources resources,
      Elasticity elasticity,
      long deadlockMillis) {
    this.agents = agents;
    this.resources = resources;
    this.elasticity = elasticity;
    this.limit = limit;
    terminal = agents.terminal();
    ranks = new Ranks(agents.plan());
    addresses = new AddressBook(agents);
    debugging = new Debugging(agents, limit);
    observed = new ObservedJob(agents::tell, terminal::say);
    diagnosis =
        new Diagnosis(
            observed, agents.plan().job(), deadlockMillis, text -> fail(new Failure(1, text)));
  }

  /** The job as its observers see it, to which they are added before it runs. */
  public ObservedJob observed() {
    return observed;
  }

  /** Has the job, before it runs, leave a profile in this folder. */
  public void profileInto(ProfileFolder folder) {
    profiling = new Profiling(agents, observed, folder);
    observed.add(profiling);
  }

  /** Ends the job because jmpirun has been told to end. Any thread may call it. */
  public void signal() {
    endWithin(grace(true));
  }

  /** Ends the job without waiting for shutdown hooks any longer. Any thread may call it. */
  public void kill() {
    endWithin(0);
  }

  /** The ranks may have had the signal too, and so have failed the job with less grace. */
  private void endWithin(int graceMillis) {
    signalDeadlineMillis = now() + graceMillis + SIGNAL_STOP_MILLIS;
    signalled = true;
    agents.post(new AgentEvent.Ending(graceMillis));
  }

  private int grace(boolean bySignal) {
    Supervision rules = agents.plan().supervision();
    int millis = bySignal ? rules.signalGraceMillis() : rules.failureGraceMillis();
    return profiling == null ? millis : Math.max(millis, PROFILE_GRACE_MILLIS);
  }

  /** Has the job, once it runs, pass these signals on to its ranks. */
  public void forward(List<String> signals) {
    forwarded = signals;
  }

  /** Has the job say how it stands, unless it ends first. Any thread may call it. */
  public void describe(Consumer<JobState> answer) {
    agents.later(
        () -> {
          int size = ranks.members().size();
          List<String> hosts =
              ranks.live().stream().map(rank -> agents.host(ranks.hostOf(rank)).name()).toList();
          answer.accept(
              changes == null
                  ? new JobState(size, JobState.FIXED, JobState.RUNNING, hosts)
                  : new JobState(
                      size, changes.steering().range(), changes.steering().state(), hosts));
        });
  }

  /**
   * Asks for a size. Any thread may call it.
   *
   * @param answer learns whether the job has taken it, and the details, unless the job ends first
   */
  public void resize(int size, BiConsumer<Boolean, String> answer) {
    agents.later(
        () -> {
          if (changes == null) {
            answer.accept(false, Resizer.NOT_MALLEABLE);
          } else {
            changes.steering().ask(new CommandResize(size, terminal, answer));
          }
        });
  }

  /** Whether the job has failed or finished, and so answers nothing more. */
  public boolean isOver() {
    return over;
  }

  /** After the run: the loss that ended the job, if one did and nobody has asked it to stop. */
  public Optional<Loss> loss() {
    Failure first = failure != null ? failure : consequence;
    if (first == null || !first.isLoss() || signalled || changes().steering().isStopRequested()) {
      return Optional.empty();
    }
    int size = ranks.members().size();
    return Optional.of(
        new Loss(lostHosts, size, changes().steering().declared(), ranks.anyJoined()));
  }

  /**
   * Only the job's own doings may call this: a job with changes treats exits and losses otherwise.
   */
  private Changes changes() {
    if (changes == null) {
      changes = new Changes(agents, ranks, resources, elasticity, this::fail);
    }
    return changes;
  }

  /** Runs the job, and gives the exit status. */
  public int run() throws InterruptedException {
    agents.start();
    diagnosis.suspendWhile(agents::isDebugging);
    diagnosis.showViewOnSignal();
    for (String name : forwarded) {
      Frame signal = Frame.of(FrameKind.SIGNAL, new FieldWriter().text(name));
      SignalAction.set(name, () -> agents.later(() -> agents.broadcast(signal)));
    }
    if (elasticity.survives()) {
      changes();
    }
    while (!agents.areDone() && !givesUp()) {
      AgentEvent event = agents.poll(TICK_MILLIS);
      if (event != null) {
        handle(event);
        releaseIfFinished();
      }
      checkLimits();
      if (failure == null) {
        observed.tick();
      }
    }
    end();
    debugging.hold(false);
    for (int host = 0; host < agents.count(); host++) {
      if (!agents.isDone(host) && !agents.host(host).local()) {
        lostHosts.add(agents.host(host));
      }
    }
    if (input != null) {
      input.stop();
    }
    if (!signalled && !limit.write(terminal::finish) && failure == null) {
      failure = limit.failure();
    }
    checkFiles();
    agents.hangUp();
    limit.write(observed::finish);
    if (failure == null && consequence == null) {
      limit.write(() -> leftovers.warnings().forEach(terminal::say));
      failure =
          diagnosis.verdict().or(leftovers::error).map(text -> new Failure(1, text)).orElse(null);
    }
    return report();
  }

  private int report() throws InterruptedException {
    // Ctrl-C reaches the ranks too, whose end is then no news.
    Failure first =
        signalled
            ? new Failure(1, "interrupted; all ranks were ended")
            : failure != null ? failure : consequence;
    if (first == null) {
      return !writeProfile("") ? 1 : terminal.isBroken() ? BROKEN_PIPE : 0;
    }
    limit.write(() -> terminal.say(first.message()));
    writeProfile(first.message());
    return first.status();
  }

  /** The files are written in full, however little time is left for the terminal. */
  private boolean writeProfile(String whyFailed) throws InterruptedException {
    if (profiling == null) {
      return true;
    }
    List<String> messages = new ArrayList<>();
    boolean written = profiling.write(whyFailed, messages::add);
    limit.write(() -> messages.forEach(terminal::say));
    return written;
  }

  private boolean givesUp() {
    if (signalled) {
      return now() > signalDeadlineMillis;
    }
    if (failure != null && terminal.isBusy() && !limit.isUp()) {
      // The ranks' last output may say why they failed.
      deadlineMillis = Math.max(deadlineMillis, now() + STOP_MILLIS);
    }
    return failure != null && now() > deadlineMillis;
  }

  private void checkLimits() {
    if (failure != null) {
      return;
    }
    if (cutOff != null && ranks.anyJoined()) {
      fail(cutOff); // Programs that do not use MPI need no network.
    } else if (consequence != null && isUnexplained()) {
      fail(consequence.followedBy(diagnosis.closingOf(finishedRank)));
    } else if (limit.isUp()) {
      diagnosis.lastView().map(limit.failure()::followedBy).ifPresent(this::fail);
    } else if (terminal.isBroken()) {
      fail(new Failure(BROKEN_PIPE, "standard output is closed or full; all ranks were ended"));
    } else {
      checkFiles();
    }
  }

  private void checkFiles() {
    Optional<String> problem = terminal.problem();
    if (problem.isPresent()) {
      fail(new Failure(1, problem.get()));
    }
  }

  private void handle(AgentEvent event) {
    if (event instanceof AgentEvent.Task task) {
      if (!over) {
        task.work().run();
      }
    } else if (event instanceof AgentEvent.Ending ending) {
      fail(new Failure(1, "interrupted"));
      agents.retireAll(ending.graceMillis());
    } else if (agents.isDone(event.host())) {
      return;
    } else if (event instanceof AgentEvent.Received received) {
      try {
        receive(event.host(), received.frame());
      } catch (ProtocolException e) {
        String host = agents.host(event.host()).name();
        fail(new Failure(1, "host " + host + " sent " + e.getMessage()));
      }
    } else if (event instanceof AgentEvent.Lost lost) {
      lose(lost.host(), new Failure(lost.status(), lost.message(), lost.status() == 1));
    } else if (++agentsUp == agents.count() && agents.plan().world().first() == 0) {
      startInput();
    }
  }

  private void lose(int host, Failure loss) {
    boolean wanted = agents.isActive(host) || failure != null;
    observed.lose(host);
    debugging.lose(host);
    agents.drop(host);
    if (failure != null
        || changes == null
        || !ranks.haveMet()
        || !changes.outlivesHost(host, loss)) {
      if (wanted) {
        lostHosts.add(agents.host(host));
      }
      fail(loss);
    }
  }

  /** Not before all agents are up, since logging in may ask for a passphrase. */
  private void startInput() {
    int reader = agents.plan().supervision().reader();
    if (reader == Supervision.ALL_RANKS) {
      input = new InputPump(agents.active().stream().map(agents::link).toList());
    } else if (reader != Supervision.NO_RANK) {
      int host = agents.plan().job().hostOfRank().get(reader);
      input = agents.host(host).local() ? null : new InputPump(List.of(agents.link(host)));
    }
  }

  private void receive(int host, Frame frame) throws ProtocolException {
    if (observed.take(host, frame)) {
      return;
    }
    FieldReader body = frame.fields();
    switch (frame.kind()) {
      case ADDRESSES, SURVEYED, FAILED -> receiveOfStart(host, frame, body);
      case DEBUGGER_AWAITED, DEBUGGER -> debugging.receive(host, frame);
      case CLOCK -> {
        if (profiling != null) {
          profiling.timeTold(host, body);
        }
      }
      case DONE -> agents.drop(host);
      case TERMINATED -> {
        if (ranks.needs(host, frame.rank())) {
          changes().steering().terminated();
        }
      }
      case INPUT_TAKEN -> {
        if (input != null) {
          input.taken();
        }
      }
      default -> receiveOfRank(frame);
    }
  }

  private void receiveOfStart(int host, Frame frame, FieldReader body) throws ProtocolException {
    if (frame.rank() > 0) {
      changes().growth().receive(host, frame);
    } else if (frame.kind() == FrameKind.ADDRESSES) {
      addresses.add(host, HostAddresses.read(body));
    } else if (frame.kind() == FrameKind.SURVEYED) {
      Optional<String> problem = addresses.surveyed(host, HostSurvey.read(body).unreached());
      cutOff = problem.isPresent() ? new Failure(1, problem.get()) : cutOff;
    } else {
      agentFailed(host, body.number(), "host " + agents.host(host).name() + ": " + body.text());
    }
  }

  /** Unless the job goes on, the agent is heard out: its ranks' hooks may be saving on SIGTERM. */
  private void agentFailed(int host, int status, String message) {
    boolean isLoss = ranks.haveMet() && !agents.host(host).local();
    Failure cause = new Failure(status, message, isLoss);
    if (isLoss && failure == null && changes != null && changes.mayLoseHost(host)) {
      lose(host, cause);
      return;
    }
    if (isLoss) {
      lostHosts.add(agents.host(host));
    }
    fail(cause);
  }

  private void receiveOfRank(Frame frame) throws ProtocolException {
    int rank = frame.rank();
    if (rank < 0 || rank >= agents.plan().size()) {
      throw new ProtocolException(frame.kind() + " for rank " + rank);
    }
    if (ranks.isExcused(rank) && frame.kind() != FrameKind.EXITED) {
      return;
    }
    FieldReader body = frame.fields();
    switch (frame.kind()) {
      case JOIN -> ranks.joined(rank);
      case RANK_ADDRESS -> ranks.exchange(rank, frame.body()).ifPresent(this::exchanged);
      case NOTICE -> notice(body.text());
      case CLOSED -> closed(rank);
      case LEFTOVER -> leftovers.add(body.flag(), body.text());
      case ABORT -> aborted(rank, body);
      case LEFT -> left(rank);
      case EXITED -> exited(rank, body.number(), body.flag());
      default -> {
        if (failure == null) {
          changes().receive(frame);
        }
      }
    }
    ranks.stranded(rank).ifPresent(this::fail);
  }

  private void exchanged(Frame addresses) {
    agents.broadcast(addresses);
    if (changes != null) {
      changes.growth().formed(ranks.worldOf(addresses.rank()));
    }
  }

  private void closed(int rank) {
    ranks.closed(rank);
    if (changes != null && failure == null) {
      changes.closed(rank);
    }
  }

  private void releaseIfFinished() {
    if (failure == null && ranks.release()) {
      if (changes != null) {
        changes.totalLoss().ifPresent(this::fail);
      }
      // Where no rank has used MPI, all have exited, and nobody needs the survey to finish.
      agents.broadcast(
          ranks.anyJoined() ? Frame.of(FrameKind.ALL_CLOSED) : Agents.stop(grace(false)));
    }
  }

  private void notice(String text) {
    if (notices.add(text)) {
      terminal.say(text);
    }
  }

  private void aborted(int rank, FieldReader body) throws ProtocolException {
    int status = body.number();
    String reason = body.text();
    String details = body.text();
    boolean blamesPeer = body.flag();
    boolean threw = body.flag();
    int finished = body.number();
    String message = ranks.name(rank) + " " + reason + (details.isEmpty() ? "" : "\n" + details);
    Failure abort = new Failure(Failure.fit(status), message, blamesPeer && finished < 0);
    if (changes != null
        && failure == null
        && (threw || changes.growth().isOnTrial(rank))
        && changes.outlives(rank, new Failure(abort.status(), message))) {
      return;
    }
    if (blamesPeer) {
      suspect(abort, finished);
    } else {
      fail(abort);
    }
  }

  /**
   * Fails the job, unless another failure soon explains this one.
   *
   * @param finished the closed rank that the failed call needed, or a negative number
   */
  private void suspect(Failure unexplained, int finished) {
    if (failure == null && consequence == null) {
      consequence = unexplained;
      finishedRank = finished;
      deadlineMillis = now() + CAUSE_MILLIS;
    }
  }

  /** A rank that an exception has made close is given longer, since it may first clean up. */
  private boolean isUnexplained() {
    boolean mayYetFail = observed.stages().get(finishedRank) == Stage.CLOSED;
    return now() > deadlineMillis + (mayYetFail ? UNWINDING_MILLIS : 0);
  }

  private void left(int rank) {
    if (failure == null && (changes == null || !changes.mayLose(rank))) {
      leavingRank = rank;
      fail(Failure.ofUnclosed(ranks.name(rank)));
    }
  }

  private void exited(int rank, int status, boolean killed) {
    Optional<Failure> exit = ranks.exited(rank, status);
    if (changes != null && failure == null) {
      exit = changes.exited(rank, exit, killed);
    }
    if (exit.isPresent() && rank == leavingRank && !killed) {
      failure = exit.get(); // The same failure, now with its status.
    } else if (exit.isPresent()) {
      fail(exit.get());
    }
  }

  private void fail(Failure first) {
    if (failure != null) {
      return;
    }
    failure = first;
    end();
    int grace =
        grace(signalled || first.status() == TermSignal.STATUS || first.status() == Failure.SAVED);
    deadlineMillis = now() + grace + STOP_MILLIS;
    agents.retireAll(grace);
  }

  private void end() {
    over = true;
    if (changes != null) {
      changes.steering().over();
    }
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
