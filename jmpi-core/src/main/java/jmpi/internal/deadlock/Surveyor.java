package jmpi.internal.deadlock;

import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;

/** Asks ranks for their snapshots, for any number of rounds at once. */
final class Surveyor {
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

  private final WatchedJob job;
  private final Map<Integer, Round> rounds = new HashMap<>();
  private int roundsBegun;

  Surveyor(WatchedJob job) {
    this.job = job;
  }

  /** Gives the survey to its reader once these ranks have answered, or patience has run out. */
  void survey(Purpose purpose, Set<Integer> ranks, Consumer<Survey> reader) {
    int number = ++roundsBegun;
    Survey survey = new Survey(job.stages(), ranks);
    rounds.put(number, new Round(survey, Clock.millis() + purpose.patienceMillis, reader));
    byte[] question = new FieldWriter().number(number).flag(purpose == Purpose.VERDICT).toBytes();
    survey.asked.forEach(rank -> job.ask(rank, Snapshot.TOPIC, question));
  }

  void received(int rank, FieldReader in) throws ProtocolException {
    Round round = rounds.get(in.number());
    if (round != null) {
      round.survey.snapshots.put(rank, Snapshot.read(in));
    }
  }

  void tick() {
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
