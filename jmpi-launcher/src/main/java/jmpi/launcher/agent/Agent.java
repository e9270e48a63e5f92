package jmpi.launcher.agent;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import jmpi.internal.bootstrap.FieldWriter;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.bootstrap.JobDescription;
import jmpi.launcher.protocol.Assignment;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.protocol.Endpoint;
import jmpi.launcher.protocol.Survey;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/**
 * Does on one host what jmpirun asks. Ranks start at once; while their JVMs come up, the agents of
 * a job find each other's addresses, and only then are the ranks let past init.
 */
public final class Agent {
  private final Upstream upstream;
  private final boolean insideJmpirun;
  private final EventLoop loop = new EventLoop(this::fail);
  private final CountDownLatch ended = new CountDownLatch(1);
  private @Nullable Assignment assignment;
  private @Nullable HostRanks ranks;
  private @Nullable Surveyor surveyor;
  private List<List<InetAddress>> addresses = List.of();
  private boolean ranksEnded;
  private boolean surveying;

  /** An agent that awaits its assignment. Inside jmpirun, rank 0 reads standard input itself. */
  public Agent(Upstream upstream, boolean insideJmpirun) {
    this.upstream = upstream;
    this.insideJmpirun = insideJmpirun;
  }

  /** Takes a frame from jmpirun, and never waits. */
  public void accept(Frame frame) {
    loop.post(() -> handle(frame));
  }

  /** Ends the job on this host because this JVM is ending. */
  void abandon() {
    loop.post(() -> fail(LaunchException.failure("its agent was told to end by a signal")));
  }

  /** Waits until no rank or file of the job is left on this host. */
  boolean awaitEnd(long millis) throws InterruptedException {
    return ended.await(millis, TimeUnit.MILLISECONDS);
  }

  private void handle(Frame frame) throws IOException {
    switch (frame.kind()) {
      case START -> start(Assignment.read(frame.fields()));
      case PEERS -> survey(Endpoint.readAll(frame.fields()));
      case GO -> go();
      case CARDS, ALL_CLOSED -> Objects.requireNonNull(ranks).broadcast(frame);
      case INPUT -> Objects.requireNonNull(ranks).input(frame.body());
      case STOP -> stop();
      case HEARTBEAT -> {}
      default -> throw new ProtocolException(frame.kind() + " from jmpirun");
    }
  }

  private void start(Assignment given) throws IOException {
    assignment = given;
    if (given.plan().size() > 0) {
      ranks = new HostRanks(given, upstream, loop, this::ranksEnded);
      ranks.start(insideJmpirun);
    }
    if (given.plan().needsSurvey()) {
      surveyor = new Surveyor(given);
      surveying = true;
      upstream.send(Frame.of(FrameKind.ADDRESSES, surveyor.endpoint().write(new FieldWriter())));
    } else {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      addresses = List.of(List.of(loopback));
      welcome(Map.of("tcp.bind", loopback.getHostAddress()));
    }
  }

  private void survey(List<Endpoint> hosts) {
    Surveyor prober = Objects.requireNonNull(surveyor);
    Daemons.start(
        "jmpi-survey",
        () -> {
          List<List<InetAddress>> found = prober.reach(hosts);
          loop.post(() -> surveyed(found));
        });
  }

  private void surveyed(List<List<InetAddress>> found) {
    addresses = found;
    List<Integer> unreached = new ArrayList<>();
    for (int host = 0; host < found.size(); host++) {
      if (found.get(host).isEmpty()) {
        unreached.add(host);
      }
    }
    List<String> facts = ranks == null ? HostFacts.gather() : List.of();
    upstream.send(Frame.of(FrameKind.SURVEYED, new Survey(unreached, facts).write()));
  }

  private void go() {
    Surveyor done = Objects.requireNonNull(surveyor);
    done.close(); // Its port may be needed by a rank.
    List<InetAddress> own = done.endpoint().addresses();
    welcome(own.size() == 1 ? Map.of("tcp.bind", own.getFirst().getHostAddress()) : Map.of());
    surveying = false;
    endIfOver();
  }

  private void welcome(Map<String, String> hostsSettings) {
    JobDescription job = Objects.requireNonNull(assignment).plan().job();
    Map<String, String> settings = new HashMap<>(hostsSettings);
    // A rank that is bound sees only its own cores.
    settings.put("host.cores", Integer.toString(Runtime.getRuntime().availableProcessors()));
    settings.putAll(job.settings());
    FieldWriter body = job.with(addresses, settings).write(new FieldWriter());
    Objects.requireNonNull(ranks).welcome(Frame.of(FrameKind.WELCOME, body));
  }

  private void fail(Throwable cause) {
    FieldWriter body =
        cause instanceof LaunchException known
            ? new FieldWriter().number(known.status()).text(String.valueOf(known.getMessage()))
            : new FieldWriter().number(1).text("its agent failed: " + cause);
    upstream.send(Frame.of(FrameKind.FAILED, body));
    stop();
  }

  private void stop() {
    surveying = false;
    if (ranks == null || ranksEnded) {
      ranksEnded();
    } else {
      ranks.stop();
    }
  }

  private void ranksEnded() {
    ranksEnded = true;
    endIfOver();
  }

  /** Ranks that never call init may end while other hosts still look for this one. */
  private void endIfOver() {
    if (!ranksEnded || surveying) {
      return;
    }
    if (surveyor != null) {
      surveyor.close();
    }
    upstream.send(Frame.of(FrameKind.DONE));
    ended.countDown();
    loop.close();
  }
}
