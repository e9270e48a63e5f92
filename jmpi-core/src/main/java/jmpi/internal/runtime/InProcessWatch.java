package jmpi.internal.runtime;

import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import jmpi.internal.bootstrap.Settings;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.control.FieldReader;
import jmpi.internal.deadlock.DeadlockWatch;
import jmpi.internal.deadlock.Standstill;
import jmpi.internal.deadlock.WatchedJob;

/** Does for a job without a launcher what jmpirun does about deadlocks, on a thread of its own. */
final class InProcessWatch extends Thread implements WatchedJob, DeadlockWatch.Listener {
  private static final int TICKS_PER_INTERVAL = 16;

  private record Answer(int rank, String topic, FieldReader data) {}

  private final InProcessJob job;
  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
  private final Set<String> warnings = new HashSet<>();
  private Duration interval = Duration.ZERO;
  private volatile boolean over;

  InProcessWatch(InProcessJob job) {
    super("jmpi-watch");
    this.job = job;
    setDaemon(true);
  }

  void begin() {
    interval = new Settings(job.rank(0)).deadlockInterval();
    if (interval.toMillis() > 0) {
      start();
    }
  }

  void end() {
    over = true;
    LockSupport.unpark(this);
  }

  void answered(int rank, String topic, byte[] data) {
    if (isAlive() && (topic.equals(Snapshot.TOPIC) || topic.equals(Snapshot.PULSE_TOPIC))) {
      answers.add(new Answer(rank, topic, new FieldReader(data)));
    }
  }

  @Override
  public void run() {
    long tickNanos = interval.toNanos() / TICKS_PER_INTERVAL;
    DeadlockWatch watch = null;
    while (true) {
      Thread.interrupted();
      LockSupport.parkNanos(tickNanos);
      if (over) {
        return;
      }
      try {
        // Made late, so that a short job never loads it.
        watch = watch != null ? watch : new DeadlockWatch(this, interval.toMillis(), this);
        for (Answer next; (next = answers.poll()) != null; ) {
          watch.received(next.rank, next.topic, next.data);
        }
        watch.tick();
      } catch (OutOfMemoryError e) {
        watch = null; // The program may yet free the heap. Then the watch starts afresh.
      } catch (ProtocolException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public SortedMap<Integer, Stage> stages() {
    SortedMap<Integer, Stage> stages = new TreeMap<>();
    job.ranks().forEach(rank -> stages.put(rank.rank(), rank.stage()));
    return stages;
  }

  @Override
  public void ask(int rank, String topic, byte[] question) {
    job.rank(rank).ask(topic, question);
  }

  /** A JVM whose ranks are all outside the library may be waiting for anything. */
  @Override
  public void found(Standstill standstill) {
    if (standstill.waits().findAny().isEmpty() || !standstill.heldCalls().isEmpty()) {
      return;
    }
    if (standstill.isCertain()) {
      job.fail(standstill.text());
    } else if (warnings.add(standstill.places())) {
      job.rank(0).notice(standstill.text());
    }
  }
}
