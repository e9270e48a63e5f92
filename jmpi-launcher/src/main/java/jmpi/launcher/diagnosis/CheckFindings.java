package jmpi.launcher.diagnosis;

import java.net.ProtocolException;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.internal.bootstrap.CheckReport.Finding;
import jmpi.internal.bootstrap.CheckReport.Ledger;
import jmpi.internal.bootstrap.CheckReport.Unconfirmed;
import jmpi.internal.control.FieldReader;
import jmpi.internal.deadlock.Clock;
import jmpi.launcher.observe.JobObserver;
import jmpi.launcher.observe.ObservedJob;
import org.jspecify.annotations.Nullable;

/** Prints what {@code --check} finds, once for each error and pair of lines. */
final class CheckFindings implements JobObserver {
  private final ObservedJob job;
  private final Consumer<String> endJob;
  private final Set<String> keys = new HashSet<>();
  private final SortedMap<Integer, Ledger> ledgers = new TreeMap<>();

  /** That the program relies on buffering, unless it turns out to hang even so. */
  private @Nullable String suspicion;

  private long suspicionDueMillis;

  CheckFindings(ObservedJob job, Consumer<String> endJob) {
    this.job = job;
    this.endJob = endJob;
  }

  /** How many different errors have been printed. */
  int count() {
    return keys.size();
  }

  /** Prints a finding after a while, unless the job is {@link #acquit}ted of it first. */
  void suspect(String finding, long afterMillis) {
    suspicion = finding;
    suspicionDueMillis = Clock.millis() + afterMillis;
  }

  void acquit() {
    suspicion = null;
  }

  @Override
  public String topic() {
    return CheckReport.TOPIC;
  }

  @Override
  public void received(int rank, byte[] data) throws ProtocolException {
    switch (CheckReport.read(new FieldReader(data))) {
      case Finding finding when finding.fatal() -> endJob.accept("check: " + finding.text());
      case Finding finding -> print(finding.key(), finding.text());
      case Ledger ledger -> ledgers.put(rank, ledger);
    }
  }

  @Override
  public void tick() {
    if (suspicion != null && Clock.millis() > suspicionDueMillis) {
      confirmSuspicion();
    }
  }

  @Override
  public void finish() {
    confirmSuspicion();
    ledgers.forEach(
        (sender, ledger) -> ledger.sent().forEach(sent -> findUnreceived(sender, sent)));
  }

  private void confirmSuspicion() {
    if (suspicion != null) {
      print(suspicion, suspicion);
      suspicion = null;
    }
  }

  private void findUnreceived(int sender, Unconfirmed message) {
    Ledger receiver = ledgers.get(message.peer());
    if (receiver != null
        && receiver.received().stream()
            .noneMatch(
                from ->
                    from.peer() == sender
                        && message.serial() <= from.highest()
                        && !from.missing().contains(message.serial()))) {
      print(
          "unreceived " + message.place(),
          "a message was never received\n  rank %d: %s\n  rank %d: closed MPI, at %s"
              .formatted(sender, message.text(), message.peer(), receiver.closedAt()));
    }
  }

  private void print(String key, String text) {
    if (keys.add(key)) {
      job.say("check: " + text);
    }
  }
}
