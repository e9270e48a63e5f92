package jmpi.launcher.diagnosis;

import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Map;
import jmpi.internal.bootstrap.FieldReader;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.launcher.observe.JobObserver;
import jmpi.launcher.observe.ObservedJob;
import jmpi.launcher.observe.ObservedJob.Stage;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a standstill. Pulses, which cost a rank next to nothing, say when every rank sleeps in
 * the same wait as before. Only then are two snapshots taken, an interval apart.
 */
final class DeadlockWatch implements JobObserver {
  /** Told of a job that has stood still for an interval. */
  interface Listener {
    /** Of both surveys, some rank had other threads or none had. */
    void standstill(Survey survey, boolean otherThreads);

    /** A rank has slept in one wait for many intervals, while the job as a whole is not still. */
    void sleepsLong(int rank);
  }

  private static final int LONGEST_PAUSE_INTERVALS = 8;
  private static final int LONG_SLEEP_INTERVALS = 10;

  /** The wait that a rank was last seen to sleep in, and since which round of pulses. */
  private record Sleep(int number, int firstRound, int lastRound) {}

  private final ObservedJob job;
  private final Surveyor surveyor;
  private final Listener listener;
  private final long intervalMillis;
  private final Map<Integer, Sleep> sleeps = new HashMap<>();

  private int round;
  private long nextPulseMillis;
  private long nextSurveyMillis = Long.MIN_VALUE;
  private int pauseIntervals = 1;
  private boolean surveying;
  private @Nullable Survey first;

  DeadlockWatch(ObservedJob job, Surveyor surveyor, long intervalMillis, Listener listener) {
    this.job = job;
    this.surveyor = surveyor;
    this.intervalMillis = intervalMillis;
    this.listener = listener;
    nextPulseMillis = Clock.millis() + intervalMillis / 2;
  }

  @Override
  public String topic() {
    return Snapshot.PULSE_TOPIC;
  }

  @Override
  public void received(int rank, byte[] data) throws ProtocolException {

    int number = new FieldReader(data).number();
    Sleep before = sleeps.get(rank);
    if (number == Snapshot.AWAKE) {
      sleeps.remove(rank);
    } else if (before == null || before.number != number) {
      sleeps.put(rank, new Sleep(number, round, round));
    } else {
      sleeps.put(rank, new Sleep(number, before.firstRound, round));
      if (round - before.firstRound >= 2 * LONG_SLEEP_INTERVALS && !surveying && first == null) {
        listener.sleepsLong(rank);
      }
    }
  }

  @Override
  public void tick() {
    long now = Clock.millis();
    if (!surveying && now >= nextSurveyMillis && (first != null || allSleep())) {
      surveying = true;
      int changes = job.changes();
      surveyor.survey(Surveyor.Purpose.VERDICT, survey -> judge(survey, job.changes() == changes));
    }
    if (now >= nextPulseMillis) {
      nextPulseMillis = now + intervalMillis / 2;
      pulse();
    }
  }

  private void pulse() {
    round++;
    for (Map.Entry<Integer, Stage> rank : job.stages().entrySet()) {
      if (rank.getValue() == Stage.OPEN) {
        job.ask(rank.getKey(), Snapshot.PULSE_TOPIC, new byte[0]);
      }
    }
  }

  private boolean allSleep() {
    boolean any = false;
    for (Map.Entry<Integer, Stage> rank : job.stages().entrySet()) {
      if (rank.getValue() == Stage.OPEN) {
        Sleep sleep = sleeps.get(rank.getKey());
        if (sleep == null || sleep.lastRound != round || sleep.firstRound == round) {
          return false;
        }
        any = true;
      }
    }
    return any;
  }

  private void judge(Survey survey, boolean sameRanks) {
    Survey earlier = first;
    first = null;
    surveying = false;
    boolean still = sameRanks && survey.isStandstill();
    if (still && earlier == null) {
      first = survey;
      nextSurveyMillis = Clock.millis() + intervalMillis;
      return;
    }
    // A job that only looks stuck, for hours perhaps, is disturbed ever more rarely.
    nextSurveyMillis = Clock.millis() + pauseIntervals * intervalMillis;
    pauseIntervals = Math.min(2 * pauseIntervals, LONGEST_PAUSE_INTERVALS);
    if (still && earlier != null && survey.isUnchangedSince(earlier)) {
      listener.standstill(survey, earlier.hasOtherThreads() || survey.hasOtherThreads());
    }
  }
}
