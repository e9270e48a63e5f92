package jmpi.internal.check;

import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import jmpi.MpiException;
import jmpi.PointToPoint;
import jmpi.Window;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.internal.kernel.Engine;
import jmpi.internal.messaging.Directory;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.Observer;
import jmpi.internal.observe.UserCall;
import org.jspecify.annotations.Nullable;

/** Hands each of a rank's calls to the checks that it concerns. */
public final class Checker implements Observer {
  /** How long a failed collective waits for other ranks to say how it differs from theirs. */
  private static final long FAILURE_GRACE_NANOS = 1_000_000_000;

  /** What a call's beginning leaves for its end. */
  private static final class Begun {
    final Site site;
    Sends.@Nullable Sent sent;
    Receives.@Nullable Wanted wanted;
    @Nullable CollectiveCheck collective;

    Begun(Site site) {
      this.site = site;
    }
  }

  private final boolean holding;
  private Endpoint endpoint;
  private Engine engine;
  private Findings findings;
  private Holds holds;
  private Sends sends;
  private Receives receives;
  private InFlight inFlight;

  @SuppressWarnings("NullAway.Init") // Set by started(), which comes before any call.
  private Checker(boolean holding) {
    this.holding = holding;
  }

  /** Calls may be held only if jmpirun looks for deadlocks, since only it can release them. */
  public static Observer of(boolean holding) {
    return new Checker(holding);
  }

  @Override
  public void started(Endpoint started) {
    endpoint = started;
    engine = endpoint.engine();
    findings = new Findings(endpoint);
    holds = new Holds(endpoint, holding);
    sends = new Sends(holds);
    receives = new Receives(findings);
    inFlight = new InFlight(findings, sends, holds);
  }

  @Override
  public void begin(UserCall call) {
    if (call.requests.length > 0 || call.kind == UserCall.Kind.PROBE || endpoint.isClosed()) {
      return;
    }
    engine.enter();
    try {
      Begun begun = new Begun(Site.of(call));
      call.observersNote = begun;
      if (call.subject instanceof Window) {
        inFlight.beforeWindowCall(call);
      }
      if (call.scope.isOpen() && !reachesAnotherJob(call.scope)) {
        begin(call, begun);
      }
    } finally {
      engine.leave();
    }
  }

  /** The other job may have no checker to answer. */
  private boolean reachesAnotherJob(Scope scope) {
    return endpoint.directory().hasForeigners()
        && IntStream.range(0, scope.size()).map(scope::peer).anyMatch(Directory::isForeign);
  }

  private void begin(UserCall call, Begun begun) {
    UserCall.Kind kind = call.kind;
    boolean setsUp = call.form == UserCall.Form.PREPARED;
    if (kind == UserCall.Kind.COLLECTIVE || kind == UserCall.Kind.JOINT) {
      boolean restarts = !setsUp && call.subject instanceof UserCall.Setup;
      // After a loss, ranks no longer count their collectives alike.
      if (!restarts && !call.scope.isDamaged()) {
        begun.collective = new CollectiveCheck(call, begun.site, findings);
      }
    } else if (kind == UserCall.Kind.RECEIVE_CLAIMED) {
      receives.receiveClaimed(call, begun.site);
    } else if (!setsUp) {
      if (kind == UserCall.Kind.SEND || kind == UserCall.Kind.SEND_RECEIVE) {
        begun.sent = sends.begin(call, begun.site);
      }
      if (call.source != PointToPoint.NO_RANK) {
        begun.wanted = receives.begin(call, begun.site);
      }
    }
  }

  @Override
  public void end(UserCall call) {
    Begun begun = (Begun) call.observersNote;
    if ((begun == null && call.requests.length == 0) || endpoint.isClosed()) {
      return;
    }
    if (begun != null && begun.collective != null && !call.returned && !call.scope.isDamaged()) {
      LockSupport.parkNanos(FAILURE_GRACE_NANOS);
    }
    engine.enter();
    try {
      if (begun == null) {
        inFlight.afterRequestCall(call);
      } else {
        end(call, begun);
      }
      findings.awaitInquiries();
    } finally {
      engine.leave();
    }
  }

  private void end(UserCall call, Begun begun) {
    boolean mayWait = call.returned && call.form == UserCall.Form.BLOCKING;
    if (begun.wanted != null) {
      receives.end(call, begun.wanted);
    }
    if (call.returned) {
      inFlight.after(call, begun.site, begun.sent != null ? begun.sent : begun.collective);
    }
    if (begun.sent != null) {
      if (mayWait) {
        sends.hold(begun.sent);
      } else if (!call.returned && call.kind == UserCall.Kind.SEND) {
        sends.distrust();
      }
      if (!sends.isConfirmed(begun.sent)) {
        begun.site.keep();
      }
    }
    if (begun.collective != null) {
      if (mayWait) {
        holds.await(begun.collective);
      }
      begun.collective.leave();
    }
  }

  @Override
  public void closing() {
    owning(
        () -> {
          Site close = new Site();
          inFlight.closing(close);
          findings.send(
              new CheckReport.Ledger(close.read().place(), sends.ledger(), receives.ledger()));
        });
  }

  /** Takes jmpirun's word to release held calls: with a flag, only if there is one. */
  @Override
  public void asked(String topic, byte[] question) {
    if (topic.equals(CheckReport.TOPIC)) {
      Runnable release = question.length == 0 ? holds::release : holds::releaseIfHeld;
      Thread.ofPlatform().daemon().name("jmpi-release").start(() -> owning(release));
    }
  }

  private void owning(Runnable action) {
    try {
      engine.enter();
    } catch (MpiException e) {
      return; // The job is over, and nobody is left to tell.
    }
    try {
      action.run();
    } finally {
      engine.leave();
    }
  }
}
