package jmpi.launcher.job;

import java.net.ProtocolException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import jmpi.internal.bootstrap.FieldReader;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.launcher.protocol.Endpoint;
import jmpi.launcher.protocol.Survey;
import org.jspecify.annotations.Nullable;

/** Runs a job from the start of its agents to their end, and names its first failure. */
public final class RunningJob {
  private static final long TICK_MILLIS = 25;

  /** How long a rank that lost a peer waits to see whether that peer's failure explains it. */
  private static final long CAUSE_MILLIS = 300;

  /** How long agents get to report that their ranks have ended. */
  private static final long STOP_MILLIS = 3000;

  private static final long SIGNAL_STOP_MILLIS = 1300;
  private static final int BROKEN_PIPE = 141;
  private static final int NOBODY = -1;

  private final Agents agents;
  private final Terminal terminal;
  private final TimeLimit limit;
  private final Ranks ranks;
  private final AddressBook addresses;
  private final Set<String> notices = new HashSet<>();
  private final BitSet done = new BitSet();
  private int agentsUp;
  private int agentsSurveyed;
  private @Nullable InputPump input;
  private @Nullable Failure failure;
  private @Nullable Failure consequence;
  private @Nullable Failure cutOff;
  private int leavingRank = NOBODY;
  private long deadlineMillis = Long.MAX_VALUE;
  private volatile boolean signalled;
  private volatile long signalledMillis;

  /** A job that has yet to start. */
  public RunningJob(Agents agents, TimeLimit limit) {
    this.agents = agents;
    this.limit = limit;
    terminal = agents.terminal();
    ranks = new Ranks(agents.plan().job());
    addresses = new AddressBook(agents);
  }

  /** Ends the job because jmpirun has been told to end. Any thread may call it. */
  public void signal() {
    signalledMillis = now();
    signalled = true;
  }

  /** Runs the job, and gives the exit status. */
  public int run() throws InterruptedException {
    agents.start();
    while (done.cardinality() < agents.count() && !givesUp()) {
      AgentEvent event = agents.poll(TICK_MILLIS);
      if (event != null && !done.get(event.host())) {
        handle(event);
      }
      checkLimits();
    }
    if (input != null) {
      input.stop();
    }
    if (!signalled && !limit.write(terminal::finish) && failure == null) {
      failure = limit.failure();
    }
    agents.hangUp();
    return report();
  }

  private int report() throws InterruptedException {
    // Ctrl-C reaches the ranks too, whose end is then no news.
    Failure first =
        signalled
            ? new Failure(1, "interrupted; all ranks were ended")
            : failure != null ? failure : consequence;
    if (first == null) {
      return terminal.isBroken() ? BROKEN_PIPE : 0;
    }
    limit.write(() -> terminal.say(first.message()));
    return first.status();
  }

  private boolean givesUp() {
    if (signalled) {
      return now() - signalledMillis > SIGNAL_STOP_MILLIS;
    }
    if (failure != null && terminal.isBusy() && !limit.isUp()) {
      deadlineMillis = now() + STOP_MILLIS; // The ranks' last output may say why they failed.
    }
    return failure != null && now() > deadlineMillis;
  }

  private void checkLimits() {
    if (failure != null) {
      return;
    }
    if (signalled) {
      fail(new Failure(1, "interrupted"));
    } else if (cutOff != null && ranks.anyJoined()) {
      fail(cutOff); // Programs that do not use MPI need no network.
    } else if (consequence != null && now() > deadlineMillis) {
      fail(consequence);
    } else if (limit.isUp()) {
      fail(limit.failure());
    } else if (terminal.isBroken()) {
      fail(new Failure(BROKEN_PIPE, "standard output is closed or full; all ranks were ended"));
    }
  }

  private void handle(AgentEvent event) {
    if (event instanceof AgentEvent.Received received) {
      try {
        receive(event.host(), received.frame());
      } catch (ProtocolException e) {
        String host = agents.host(event.host()).name();
        fail(new Failure(1, "host " + host + " sent " + e.getMessage()));
      }
    } else if (event instanceof AgentEvent.Lost lost) {
      done.set(event.host());
      fail(new Failure(lost.status(), lost.message()));
    } else if (++agentsUp == agents.count()) {
      startInput();
    }
  }

  /** Not before all agents are up, since logging in may ask for a passphrase. */
  private void startInput() {
    int host = agents.plan().job().hostOfRank().getFirst();
    if (!agents.host(host).local()) {
      input = new InputPump(agents.link(host));
    }
  }

  private void receive(int host, Frame frame) throws ProtocolException {
    FieldReader body = frame.fields();
    switch (frame.kind()) {
      case ADDRESSES -> addresses.add(host, Endpoint.read(body));
      case SURVEYED -> surveyed(host, Survey.read(body).unreached());
      case FAILED ->
          fail(new Failure(body.number(), "host " + agents.host(host).name() + ": " + body.text()));
      case DONE -> done.set(host);
      case INPUT_TAKEN -> {
        if (input != null) {
          input.taken();
        }
      }
      default -> receiveOfRank(frame);
    }
  }

  private void surveyed(int host, List<Integer> unreached) {
    if (!unreached.isEmpty()) {
      cutOff = new Failure(1, addresses.explainUnreached(host, unreached.getFirst()));
    } else if (++agentsSurveyed == agents.count()) {
      agents.broadcast(Frame.of(FrameKind.GO));
    }
  }

  private void receiveOfRank(Frame frame) throws ProtocolException {
    int rank = frame.rank();
    if (rank < 0 || rank >= agents.plan().size()) {
      throw new ProtocolException(frame.kind() + " for rank " + rank);
    }
    FieldReader body = frame.fields();
    switch (frame.kind()) {
      case JOIN -> ranks.joined(rank);
      case CARD -> ranks.exchange(rank, frame.body()).ifPresent(agents::broadcast);
      case NOTICE -> notice(body.text());
      case CLOSED -> ranks.closed(rank);
      case ABORT -> aborted(rank, body.number(), body.text(), body.text(), body.flag());
      case LEFT -> left(rank);
      case EXITED -> exited(rank, body.number(), body.flag());
      default -> throw new ProtocolException("the unexpected frame " + frame.kind());
    }
    ranks.stranded().ifPresent(this::fail);
    if (failure == null && ranks.release()) {
      // Where no rank has used MPI, all have exited, and nobody needs the survey to finish.
      agents.broadcast(Frame.of(ranks.anyJoined() ? FrameKind.ALL_CLOSED : FrameKind.STOP));
    }
  }

  private void notice(String text) {
    if (notices.add(text)) {
      terminal.say(text);
    }
  }

  private void aborted(int rank, int status, String reason, String details, boolean blamesPeer) {
    String message = ranks.name(rank) + " " + reason + (details.isEmpty() ? "" : "\n" + details);
    Failure abort = new Failure(Failure.fit(status), message);
    if (!blamesPeer) {
      fail(abort);
    } else if (failure == null && consequence == null) {
      consequence = abort;
      deadlineMillis = now() + CAUSE_MILLIS;
    }
  }

  private void left(int rank) {
    if (failure == null) {
      leavingRank = rank;
      fail(Failure.ofUnclosed(ranks.name(rank)));
    }
  }

  private void exited(int rank, int status, boolean killed) {
    Failure exit = ranks.exited(rank, status).orElse(null);
    if (exit != null && rank == leavingRank && !killed) {
      failure = exit; // The same failure, now with its status.
    } else if (exit != null) {
      fail(exit);
    }
  }

  private void fail(Failure first) {
    if (failure != null) {
      return;
    }
    failure = first;
    deadlineMillis = now() + STOP_MILLIS;
    for (int host = 0; host < agents.count(); host++) {
      AgentLink link = agents.link(host);
      if (link.isUp()) {
        link.send(Frame.of(FrameKind.STOP));
      } else {
        link.close();
        done.set(host);
      }
    }
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
