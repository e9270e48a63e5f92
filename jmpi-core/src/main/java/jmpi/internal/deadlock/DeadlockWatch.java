package jmpi.internal.deadlock;

import java.net.ProtocolException;
import java.util.Set;
import java.util.function.Consumer;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.control.FieldReader;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a standstill. Pulses say which ranks have stalled. Only those are asked for two
 * snapshots, an interval apart, so a rank that computes is left alone. One thread must make all
 * calls, and none waits.
 */
public final class DeadlockWatch {
  /** Told of what the watch finds. */
  public interface Listener {
    void found(Standstill standstill);

    /** A rank has slept in one call of the library for many intervals. */
    default void sleepsLong(int rank) {}
  }

  private static final int PULSES_PER_INTERVAL = 2;
  private static final int LONGEST_PAUSE_INTERVALS = 8;
  private static final int LONG_SLEEP_INTERVALS = 10;

  /** Ranks that only look stuck, for hours perhaps, are disturbed ever more rarely. */
  private final class Backoff {
    private long dueMillis = Long.MIN_VALUE;
    private int pauseIntervals = 1;

    void pause() {
      dueMillis = Clock.millis() + pauseIntervals * intervalMillis;
      pauseIntervals = Math.min(2 * pauseIntervals, LONGEST_PAUSE_INTERVALS);
    }
  }

  private final WatchedJob job;
  private final long intervalMillis;
  private final Listener listener;
  private final Pulses pulses;
  private final Surveyor surveyor;

  // Kept apart, so that ranks which often wait for a slow one do not delay the verdict on all.
  private final Backoff ofAll = new Backoff();
  private final Backoff ofSome = new Backoff();

  private long nextPulseMillis;

  /** The backoff of the look that is under way, which is one survey or two. */
  private @Nullable Backoff looking;

  private @Nullable Survey first;
  private long secondDueMillis = Long.MAX_VALUE;

  /** With an interval of 0 it looks for nothing, and only gives views. */
  public DeadlockWatch(WatchedJob job, long intervalMillis, Listener listener) {
    this.job = job;
    this.intervalMillis = intervalMillis;
    this.listener = listener;
    pulses = new Pulses(job);
    surveyor = new Surveyor(job);
    nextPulseMillis =
        intervalMillis == 0
            ? Long.MAX_VALUE
            : Clock.millis() + intervalMillis / PULSES_PER_INTERVAL;
  }

  /** Takes a rank's answer to a question of either of {@link Snapshot}'s topics. */
  public void received(int rank, String topic, FieldReader data) throws ProtocolException {
    if (topic.equals(Snapshot.TOPIC)) {
      surveyor.received(rank, data);
      return;
    }
    int pulse = data.number();
    int rounds = pulses.received(rank, pulse);
    if (pulse >= 0 && rounds >= PULSES_PER_INTERVAL * LONG_SLEEP_INTERVALS && looking != ofAll) {
      listener.sleepsLong(rank);
    }
  }

  /** To be called many times an interval. */
  public void tick() {
    surveyor.tick();
    long now = Clock.millis();
    if (looking == null) {
      look(now);
    } else if (first != null && now >= secondDueMillis) {
      secondDueMillis = Long.MAX_VALUE;
      surveyor.survey(Surveyor.Purpose.VERDICT, first.asked, this::judge);
    }
    if (now >= nextPulseMillis) {
      nextPulseMillis = now + intervalMillis / PULSES_PER_INTERVAL;
      pulses.ask();
    }
  }

  /**
   * Gives what every rank is doing, as lines that each begin with a line break, once it is known.
   *
   * @param firstSize the ranks below it are shown though they may not have called init
   */
  public void view(int firstSize, Consumer<String> reader) {
    surveyor.survey(
        Surveyor.Purpose.VIEW,
        job.stages().keySet(),
        survey ->
            reader.accept(
                new JobView(survey, firstSize).text()
                    + (survey.isStandstill() ? new Causes(survey).text() : "")));
  }

  private void look(long now) {
    boolean all = pulses.haveAllStalled();
    Backoff backoff = all ? ofAll : ofSome;
    if (now >= backoff.dueMillis) {
      Set<Integer> ranks = all ? job.stages().keySet() : pulses.stalled();
      if (!ranks.isEmpty()) {
        looking = backoff;
        surveyor.survey(Surveyor.Purpose.VERDICT, ranks, this::judge);
      }
    }
  }

  private void judge(Survey survey) {
    Survey earlier = first;
    if (earlier == null && (survey.isStandstill() || !survey.knot(_ -> true).isEmpty())) {
      first = survey;
      secondDueMillis = Clock.millis() + intervalMillis;
      return;
    }
    (looking == ofAll ? ofAll : ofSome).pause();
    looking = null;
    first = null;
    if (earlier != null && job.stages().equals(survey.stages)) {
      Standstill.between(earlier, survey).ifPresent(listener::found);
    }
  }
}
