package jmpi.launcher.agent;

import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import jmpi.internal.bootstrap.TermSignal;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.HostAddresses;
import jmpi.internal.control.HostSurvey;
import jmpi.internal.control.JobDescription;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.Supervision;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.World;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/**
 * Does on one host what jmpirun asks. Ranks start at once; while their JVMs come up, the agents of
 * a job find each other's addresses, and only then are the ranks let past init. Each later world of
 * the job starts in the same way.
 */
public final class Agent {
  private static final String HOST_CORES = JobDescription.DEFAULT + "host.cores";
  private static final String TCP_BIND = JobDescription.DEFAULT + "tcp.bind";

  private final Upstream upstream;
  private final boolean insideJmpirun;
  private final EventLoop loop = new EventLoop(this::fail);
  private final CountDownLatch ended = new CountDownLatch(1);
  private @Nullable JobPlan plan;
  private @Nullable HostRanks ranks;
  private @Nullable Surveyor surveyor;
  private List<List<InetAddress>> addresses = List.of();
  private List<List<InetAddress>> surveyed = List.of();
  private List<InetAddress> own = List.of();
  private boolean handlesTerm;
  private volatile Supervision supervision = Supervision.DEFAULT;

  /** An agent that awaits its assignment. Inside jmpirun, a rank reads standard input itself. */
  public Agent(Upstream upstream, boolean insideJmpirun) {
    this.upstream = upstream;
    this.insideJmpirun = insideJmpirun;
  }

  /** Takes a message from jmpirun, and never waits. */
  public void accept(ToAgent message) {
    loop.post(() -> handle(message));
  }

  /** Ends the job on this host because this JVM is ending, and gives the ranks' grace period. */
  int abandon(boolean bySignal) {
    int graceMillis = bySignal ? supervision.signalGraceMillis() : supervision.failureGraceMillis();
    loop.post(
        () -> {
          String cause = bySignal ? "was told to end by a signal" : "has lost touch with jmpirun";
          fail(LaunchException.failure("its agent " + cause));
          if (ranks != null) {
            ranks.stop(graceMillis);
          }
        });
    return graceMillis;
  }

  /** Waits until no rank or file of the job is left on this host. */
  boolean awaitEnd(long millis) throws InterruptedException {
    return ended.await(millis, TimeUnit.MILLISECONDS);
  }

  /** Heartbeats and word of a debugger concern only the connection to jmpirun. */
  private void handle(ToAgent message) throws IOException {
    if (message instanceof ToAgent.Start start) {
      start(start.assignment());
    } else if (message instanceof ToAgent.ForRanks forRanks) {
      Objects.requireNonNull(ranks).deliver(forRanks);
    } else if (message instanceof ToAgent.Survey survey) {
      survey(survey.world(), survey.hosts());
    } else if (message instanceof ToAgent.Go) {
      go();
    } else if (message instanceof ToAgent.Input input) {
      Objects.requireNonNull(ranks).input(input.bytes());
    } else if (message instanceof ToAgent.Stop stop) {
      stop(stop.graceMillis());
    } else if (message instanceof ToAgent.Kill kill) {
      Objects.requireNonNull(ranks).kill(kill.rank());
    } else if (message instanceof ToAgent.Signal signal) {
      Objects.requireNonNull(ranks).signal(signal.name());
    } else if (message instanceof ToAgent.AskTime ask) {
      upstream.send(new FromAgent.Time(ask.tripsLeft(), ask.askedNanos(), System.nanoTime()));
    }
  }

  private void start(Assignment given) throws IOException {
    plan = given.plan();
    supervision = given.plan().supervision();
    closeSurveyor();
    if (given.plan().size() > 0) {
      if (ranks == null) {
        ranks = new HostRanks(given.plan().job().id(), upstream, loop, new RankEvents());
      }
      ranks.start(given, insideJmpirun);
    }
    if (given.plan().needsSurvey()) {
      offerAddresses(given);
      return;
    }
    if (addresses.isEmpty()) {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      addresses = List.of(List.of(loopback));
      own = List.of(loopback);
    }
    welcome();
  }

  private void offerAddresses(Assignment given) throws IOException {
    World world = given.plan().world();
    try {
      surveyor = new Surveyor(given);
      upstream.send(new FromAgent.Listening(world.first(), surveyor.endpoint()));
    } catch (LaunchException e) {
      failWorld(world, e);
    }
  }

  private void survey(int world, List<HostAddresses> hosts) {
    Surveyor prober = Objects.requireNonNull(surveyor);
    Daemons.start(
        "jmpi-survey",
        () -> {
          List<List<InetAddress>> found = prober.reach(hosts);
          loop.post(() -> surveyed(world, found));
        });
  }

  private void surveyed(int world, List<List<InetAddress>> found) {
    if (world != Objects.requireNonNull(plan).world().first()) {
      return; // jmpirun has given that world up.
    }
    surveyed = found;
    List<Integer> unreached = new ArrayList<>();
    for (int host = 0; host < found.size(); host++) {
      if (found.get(host).isEmpty()) {
        unreached.add(host);
      }
    }
    List<String> facts = ranks == null ? HostFacts.gather(plan.job().settings()) : List.of();
    upstream.send(new FromAgent.Surveyed(world, new HostSurvey(unreached, facts)));
  }

  private void go() {
    own = Objects.requireNonNull(surveyor).endpoint().addresses();
    closeSurveyor(); // Its port may be needed by a rank.
    addresses = surveyed;
    welcome();
  }

  private void closeSurveyor() {
    if (surveyor != null) {
      surveyor.close();
    }
  }

  private void welcome() {
    JobPlan latest = Objects.requireNonNull(plan);
    JobDescription job = latest.job();
    Map<String, String> settings = new HashMap<>(job.settings());
    // A rank that is bound sees only its own cores.
    settings.put(HOST_CORES, Integer.toString(Runtime.getRuntime().availableProcessors()));
    if (own.size() == 1) {
      settings.put(TCP_BIND, own.getFirst().getHostAddress());
    }
    List<List<InetAddress>> known = new ArrayList<>(addresses);
    while (known.size() < job.hostNames().size()) {
      known.add(List.of()); // A host that never came up.
    }
    Objects.requireNonNull(ranks).welcome(latest.world(), job.with(known, settings));
  }

  /** The job outlives any world but its first. */
  private void failWorld(World world, LaunchException cause) {
    if (world.first() == 0) {
      fail(cause);
    } else {
      upstream.send(failure(world.first(), cause));
    }
  }

  private void fail(Throwable cause) {
    upstream.send(failure(0, cause));
    stop(supervision.failureGraceMillis());
  }

  private static FromAgent failure(int world, Throwable cause) {
    return cause instanceof LaunchException known
        ? new FromAgent.Failed(world, known.status(), String.valueOf(known.getMessage()))
        : new FromAgent.Failed(world, 1, "its agent failed: " + cause);
  }

  private void stop(int graceMillis) {
    if (ranks == null) {
      end();
    } else {
      ranks.stop(graceMillis);
    }
  }

  private void end() {
    closeSurveyor();
    upstream.send(new FromAgent.Done());
    ended.countDown();
    loop.close();
  }

  private boolean reportTerm() {
    upstream.send(new FromAgent.Terminated());
    return ended.getCount() > 0;
  }

  private final class RankEvents implements HostRanks.Listener {
    @Override
    public void cannotStart(World world, LaunchException cause) {
      failWorld(world, cause);
    }

    @Override
    public void checkpoints() {
      if (!insideJmpirun && !handlesTerm) {
        handlesTerm = true;
        TermSignal.handle(Agent.this::reportTerm);
      }
    }

    @Override
    public void ended() {
      end();
    }
  }
}
