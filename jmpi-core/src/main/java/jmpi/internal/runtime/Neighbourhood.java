package jmpi.internal.runtime;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Switchboard;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.engine.Peers;
import jmpi.internal.messaging.Directory;
import jmpi.internal.messaging.Endpoint;

/** One rank's ties to the others, and what it does when one of them ends. */
final class Neighbourhood implements Peers.Listener {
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
  Neighbourhood(Job job) {
    this.job = job;
    this.engine = new Engine(job.rank());
    engine.observe(Observers.of(job));
    this.directory = new Directory(job);
    this.endpoint = new Endpoint(job, engine, directory);
    this.wiring = new Wiring(job, engine, directory);
    engine.peers().listen(this);
    wiring.connect(Members.all(job).peers());
  }

  Endpoint endpoint() {
    return endpoint;
  }

  Wiring wiring() {
    return wiring;
  }

  Postbox postbox() {
    return postbox;
  }

  Switchboard switchboard() {
    return job.switchboard()
        .orElseThrow(() -> new MpiException(Kind.STATE, "this job cannot take further ranks"));
  }

  /** The line to a rank of this job with which there is no link yet. */
  Parley parleyWith(int peer) {
    return postbox.parleyWith(peer, switchboard());
  }

  /** Any thread but the engine's owner may call it. */
  void lost(int peer, String cause) {
    Failure loss = new Failure(Kind.PEER_LOST, "lost " + directory.describe(peer) + ": " + cause);
    engine.visit(
        () -> {
          endpoint.recovery().lose(peer, loss);
          wiring.refit();
        });
    postbox.departed(peer, loss.detail());
  }

  /** Any thread but the engine's owner may call it. */
  void left(int peer) {
    Failure absence = new Failure(Kind.PEER_LOST, directory.describe(peer) + " has ended");
    engine.visit(
        () -> {
          endpoint.recovery().release(peer, absence);
          wiring.refit();
        });
    postbox.departed(peer, absence.detail());
  }

  @Override
  public void unreachable(int peer, String cause, boolean saidFarewell) {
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
  public void revoked(int peer, long context) {
    endpoint.recovery().revoke(context, peer);
  }

  /** Closes all links, once other jobs have what this rank sent them: no launcher sees to that. */
  void close() {
    if (directory.hasForeigners()) {
      engine.visit(() -> foreigners().forEach(engine.peers()::sendFarewell));
      AtomicBoolean owes = new AtomicBoolean();
      do {
        engine.hurry();
        LockSupport.parkNanos(DRAIN_CHECK_NANOS);
        owes.set(false);
        engine.visit(() -> owes.set(!foreigners().stream().allMatch(engine.peers()::isDrained)));
      } while (owes.get());
    }
    wiring.close();
  }

  /** Ranks that are to recover must all believe the same, so only the job may call a rank lost. */
  private void giveUp(int peer, String cause) {
    if (job.setting("survive").orElse("").equals("true") && job.switchboard().isPresent()) {
      AtomicBoolean needed = new AtomicBoolean();
      engine.visit(() -> needed.set(!engine.peers().hasDeparted(peer)));
      if (needed.get()) {
        switchboard().expel(peer, "rank " + job.rank() + " cannot reach it: " + cause);
      }
    } else {
      lost(peer, cause);
    }
  }

  private List<Integer> foreigners() {
    return engine.peers().present().stream().filter(Directory::isForeign).toList();
  }
}
