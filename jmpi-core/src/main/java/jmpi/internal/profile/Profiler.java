package jmpi.internal.profile;

import java.util.List;
import jmpi.PointToPoint;
import jmpi.Status;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.observe.Observer;
import jmpi.internal.observe.UserCall;
import jmpi.internal.profile.RankProfile.Pauses;
import jmpi.internal.profile.RankProfile.Span;
import org.jspecify.annotations.Nullable;

/** The observer that profiles a rank. It reports when asked, and last when the rank ends. */
public final class Profiler implements Observer {
  private static final int LEAST_SPANS = 500;

  /** A tenth of a rank's timeline is kept for pauses. */
  private static final int SPANS_PER_PAUSE = 10;

  private final Job job;
  private final Recorder recorder;
  private final TrafficCounts traffic = new TrafficCounts();
  private final @Nullable GcWatch gc;
  private boolean ended;

  private Profiler(Job job, int jobsSpans) {
    this.job = job;
    int spans = jobsSpans == 0 ? 0 : Math.max(LEAST_SPANS, jobsSpans / job.size());
    int pauses = spans / SPANS_PER_PAUSE;
    boolean managed = ModuleLayer.boot().findModule("jdk.management").isPresent();
    gc = managed ? new GcWatch(pauses) : null;
    recorder = new Recorder(spans - pauses, System.nanoTime(), System::nanoTime, new SiteFinder());
  }

  public static Observer of(Job job, int jobsSpans) {
    return new Profiler(job, jobsSpans);
  }

  @Override
  public void started(Endpoint endpoint) {
    if (gc != null) {
      gc.start();
    }
    // Loading their classes must not pass for the time of the program's first call.
    new CallKind("").sample(new SiteFinder().get(), 0, 0, 1);
    recorder.start();
  }

  @Override
  public void begin(UserCall call) {
    call.token = recorder.begin(call.name);
  }

  @Override
  public void end(UserCall call) {
    recorder.end(call.name, bytesOf(call), call.token);
  }

  /** What a call sent, or if nothing, what it received or has made room for. */
  private static long bytesOf(UserCall call) {
    if (!call.returned || call.form == UserCall.Form.PREPARED) {
      return 0;
    }
    UserCall.Kind kind = call.kind;
    if (kind == UserCall.Kind.SEND || kind == UserCall.Kind.SEND_RECEIVE) {
      return call.destination == PointToPoint.NO_RANK ? 0 : call.sent.byteSize();
    }
    if (kind == UserCall.Kind.RECEIVE || kind == UserCall.Kind.RECEIVE_CLAIMED) {
      if (call.form == UserCall.Form.BLOCKING && call.result instanceof Status status) {
        return status.byteSize();
      }
      if (kind == UserCall.Kind.RECEIVE && call.source == PointToPoint.NO_RANK) {
        return 0;
      }
    }
    long sent = call.sent.byteSize();
    return sent > 0 ? sent : call.received.byteSize();
  }

  @Override
  public void sent(int peer, long bytes) {
    traffic.add(peer, bytes);
  }

  @Override
  public synchronized void asked(String topic, byte[] question) {
    if (topic.equals(RankProfile.TOPIC) && !ended) {
      report(false, false);
    }
  }

  @Override
  public void closing() {
    end(true);
  }

  @Override
  public void exiting() {
    end(false);
  }

  private synchronized void end(boolean closed) {
    if (!ended) {
      ended = true;
      report(closed, true);
      if (gc != null) {
        gc.stop();
      }
    }
  }

  private void report(boolean closed, boolean withSpans) {
    Pauses pauses = gc == null ? new Pauses(0, 0, 0) : gc.pauses();
    List<Span> spans = gc == null ? List.of() : gc.spans();
    job.report(
        RankProfile.TOPIC,
        ProfileCodec.write(recorder.profile(closed, withSpans, pauses, spans, traffic.all())));
  }
}
