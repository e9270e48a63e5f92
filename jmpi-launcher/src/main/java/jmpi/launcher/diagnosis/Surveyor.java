package jmpi.launcher.diagnosis;

import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import jmpi.internal.bootstrap.FieldReader;
import jmpi.internal.bootstrap.FieldWriter;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.launcher.observe.JobObserver;
import jmpi.launcher.observe.ObservedJob;

/** Asks all ranks for their snapshots, for any number of rounds at once. */
final class Surveyor implements JobObserver {
  /** A view is wanted soon. A verdict can wait, and needs the slow search for virtual threads. */
  enum Purpose {
    VIEW(2000),
    VERDICT(30_000);

    private final long patienceMillis;

    Purpose(long patienceMillis) {
      this.patienceMillis = patienceMillis;
    }
  }

  private record Round(Survey survey, long deadlineMillis, Consumer<Survey> reader) {}

  private final ObservedJob job;
  private final Map<Integer, Round> rounds = new HashMap<>();
  private int roundsBegun;
  private final Queue<Runnable> posted = new ConcurrentLinkedQueue<>();

  Surveyor(ObservedJob job) {
    this.job = job;
  }

  /** Gives the survey to its reader once all ranks have answered, or patience has run out. */
  void survey(Purpose purpose, Consumer<Survey> reader) {
    int number = ++roundsBegun;
    rounds.put(
        number,
        new Round(new Survey(job.stages()), Clock.millis() + purpose.patienceMillis, reader));
    job.askAll(
        Snapshot.TOPIC,
        new FieldWriter().number(number).flag(purpose == Purpose.VERDICT).toBytes());
  }

  /** As {@link #survey}, from any thread. */
  void post(Purpose purpose, Consumer<Survey> reader) {
    posted.add(() -> survey(purpose, reader));
  }

  @Override
  public String topic() {
    return Snapshot.TOPIC;
  }

  @Override
  public void received(int rank, byte[] data) throws ProtocolException {
    FieldReader in = new FieldReader(data);
    Round round = rounds.get(in.number());
    if (round != null) {
      round.survey.snapshots.put(rank, Snapshot.read(in));
    }
  }

  @Override
  public void tick() {
    for (Runnable next; (next = posted.poll()) != null; ) {
      next.run();
    }
    if (rounds.isEmpty()) {
      return;
    }
    for (Map.Entry<Integer, Round> entry : Map.copyOf(rounds).entrySet()) {
      Round round = entry.getValue();
      if (Clock.millis() > round.deadlineMillis || round.survey.isComplete()) {
        rounds.remove(entry.getKey());
        round.reader.accept(round.survey);
      }
    }
  }
}
