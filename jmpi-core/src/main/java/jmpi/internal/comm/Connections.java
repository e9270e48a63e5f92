package jmpi.internal.comm;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.ProcessManager;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Peers;
import jmpi.internal.messaging.Directory;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.messaging.Notices;
import jmpi.internal.messaging.RankErrors;
import org.jspecify.annotations.Nullable;

/** One rank's ties to the others, and what it does when one of them ends. */
public final class Connections implements Peers.Handler {
  /** Lets the launcher report a dead rank before its peers report having lost it. */
  private static final long LOSS_GRACE_NANOS = 1_500_000_000;

  /** Where ranks come and go, a closed connection is as a rule a rank that has left. */
  private static final long LEAVING_GRACE_NANOS = 10_000_000_000L;

  private static final long DRAIN_CHECK_NANOS = 1_000_000;

  private final Job job;
  private final Engine engine;
  private final Directory directory;
  private final Endpoint endpoint;
  private final Wiring wiring;
  private final Postbox postbox = new Postbox();

  /** Links this rank with its world. */
  public Connections(Job job, @Nullable LinkDecorator decorator) {
    this.job = job;
    this.engine = new Engine(job.rank(), new RankErrors(job));
    this.directory = new Directory(job);
    this.endpoint = new Endpoint(job, engine, directory);
    this.wiring = new Wiring(job, engine, directory, decorator);
    engine.peers.handleWith(this);
    wiring.connect(Members.all(job).peers());
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  Wiring wiring() {
    return wiring;
  }

  /** Memory that the peers of this host can read in place. */
  public MemorySegment allocate(long bytes) {
    if (bytes < 0 || endpoint.isClosed()) {
      throw new MpiException(
          bytes < 0 ? Kind.ARGUMENT : Kind.CLOSED,
          "rank %d: cannot allocate %d bytes%s"
              .formatted(job.rank(), bytes, bytes < 0 ? "" : ": the library has been closed"));
    }
    return wiring.allocate(bytes);
  }

  public Postbox postbox() {
    return postbox;
  }

  public ProcessManager processManager() {
    return job.processManager()
        .orElseThrow(() -> new MpiException(Kind.STATE, "this job cannot take further ranks"));
  }

  /** The line to a rank of this job with which there is no link yet. */
  LeaderChannel channelTo(int peer) {
    return postbox.channelTo(peer, processManager());
  }

  /** Any thread but the engine's owner may call it. */
  public void lost(int peer, String cause) {
    Failure loss = new Failure(Kind.PEER_LOST, "lost " + directory.describe(peer) + ": " + cause);
    engine.visit(
        () -> {
          endpoint.recovery().lose(peer, loss);
          wiring.refit();
        });
    postbox.departed(peer, loss.detail());
  }

  /** Any thread but the engine's owner may call it. */
  public void left(int peer) {
    Failure absence = new Failure(Kind.PEER_LOST, directory.describe(peer) + " has ended");
    engine.visit(
        () -> {
          endpoint.recovery().release(peer, absence);
          wiring.refit();
        });
    postbox.departed(peer, absence.detail());
  }

  @Override
  public void unreachable(int peer, String cause) {
    boolean saidFarewell = engine.peers.isLeaving(peer);
    boolean mayHaveLeft = wiring.hasMetOthers();
    Thread.startVirtualThread(
        () -> {
          if (saidFarewell) {
            left(peer);
          } else if (Directory.isForeign(peer)) {
            lost(peer, cause);
          } else {
            LockSupport.parkNanos(mayHaveLeft ? LEAVING_GRACE_NANOS : LOSS_GRACE_NANOS);
            giveUp(peer, cause);
          }
        });
  }

  @Override
  public void notice(int peer, int subject, long value) {
    switch (subject) {
      case Notices.REVOKE -> endpoint.recovery().revoke(value, peer);
      case Notices.FAREWELL -> engine.peers.markLeaving(peer);
      case Notices.WATCH -> endpoint.closedRanks().watchers().add(peer);
      case Notices.CLOSED -> endpoint.closedRanks().closed(peer, value);
      case Notices.GOES_ON -> endpoint.closedRanks().goesOn(peer);
      default -> throw new IllegalStateException("peer " + peer + " sent the notice " + subject);
    }
  }

  /** Closes all links, once other jobs have what this rank sent them: no launcher sees to that. */
  public void close() {
    if (directory.hasForeigners()) {
      engine.visit(
          () -> foreigners().forEach(peer -> engine.peers.notify(peer, Notices.FAREWELL, 0)));
      AtomicBoolean owes = new AtomicBoolean();
      do {
        engine.hurry();
        LockSupport.parkNanos(DRAIN_CHECK_NANOS);
        owes.set(false);
        engine.visit(() -> owes.set(!foreigners().stream().allMatch(engine.peers::isDrained)));
      } while (owes.get());
    }
    wiring.close();
  }

  /**
   * Only the job may call one of its ranks lost. A live peer might not notice a broken link: it
   * would wait for ever, or read memory that a failed send had given back to the program.
   */
  private void giveUp(int peer, String cause) {
    job.processManager().ifPresentOrElse(it -> it.expel(peer, cause), () -> lost(peer, cause));
  }

  private List<Integer> foreigners() {
    return engine.peers.present().stream().filter(Directory::isForeign).toList();
  }
}
