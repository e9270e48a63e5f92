package jmpi.launcher.diagnosis;

import java.net.ProtocolException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.internal.bootstrap.SignalAction;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.bootstrap.Snapshot.Transfer;
import jmpi.internal.bootstrap.Snapshot.Use;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.JobDescription;
import jmpi.internal.deadlock.DeadlockWatch;
import jmpi.internal.deadlock.Standstill;
import jmpi.internal.deadlock.WatchedJob.Stage;
import jmpi.internal.text.Text;
import jmpi.launcher.observe.JobObserver;
import jmpi.launcher.observe.ObservedJob;
import org.jspecify.annotations.Nullable;

/** What jmpirun does about a job's waits and errors. */
public final class Diagnosis implements DeadlockWatch.Listener {

  /** A job that still runs this long after its release has not hung at the same place. */
  private static final int SUSPICION_INTERVALS = 15;

  private final ObservedJob job;
  private final DeadlockWatch watch;
  private final CheckFindings findings;
  private final Closings closings = new Closings();
  private final int firstSize;
  private final long intervalMillis;
  private final boolean checks;
  private final Consumer<String> endJob;
  private final Set<String> warnings = new HashSet<>();
  private final AtomicBoolean viewWanted = new AtomicBoolean();
  private BooleanSupplier suspended = () -> false;
  private boolean lastViewAsked;
  private @Nullable String lastView;

  /**
   * Starts to watch a job.
   *
   * @param intervalMillis between the two snapshots that show a deadlock, or 0 to look for none
   * @param endJob fails the job with a message
   */
  public Diagnosis(
      ObservedJob job, JobDescription start, long intervalMillis, Consumer<String> endJob) {
    this.job = job;
    this.intervalMillis = intervalMillis;
    this.endJob = endJob;
    firstSize = start.hostOfRank().size();
    checks = start.settings().containsKey(CheckReport.SETTING);
    findings = new CheckFindings(job, endJob);
    watch = new DeadlockWatch(job, intervalMillis, this);
    job.add(new Answers(Snapshot.TOPIC));
    job.add(new Answers(Snapshot.PULSE_TOPIC));
    job.add(findings);
    job.add(closings);
  }

  /** Nothing is concluded from a standstill while this holds, as when a debugger is attached. */
  public void suspendWhile(BooleanSupplier condition) {
    suspended = condition;
  }

  /** Has the view of the running job printed on SIGUSR1, where the system has that signal. */
  public void showViewOnSignal() {
    SignalAction.set("USR1", () -> viewWanted.set(true));
  }

  /** For a job whose time is up: its view, as lines that each begin with a break, once it is in. */
  public Optional<String> lastView() {
    if (job.stages().isEmpty()) {
      return Optional.of("");
    }
    if (!lastViewAsked) {
      lastViewAsked = true;
      watch.view(firstSize, view -> lastView = view);
    }
    return Optional.ofNullable(lastView);
  }

  /** Where a rank that another one's failed call needed has closed, as a line after a break. */
  public String closingOf(int rank) {
    String place = closings.places.get(rank);
    return place == null ? "" : "\n  rank " + rank + ": finished: closed MPI at " + place;
  }

  /** The last word on a job that ran to its end, if {@code --check} found errors in it. */
  public Optional<String> verdict() {
    int errors = findings.count();
    return errors == 0
        ? Optional.empty()
        : Optional.of("check: found " + Text.count(errors, "error"));
  }

  @Override
  public void found(Standstill standstill) {
    if (suspended.getAsBoolean()) {
      return;
    }
    if (!standstill.heldCalls().isEmpty()) {
      release(standstill);
    } else if (standstill.isCertain()) {
      findings.acquit();
      endJob.accept(standstill.text() + adviceOn(standstill));
    } else if (warnings.add(standstill.places())) {
      job.say(standstill.text());
    }
  }

  @Override
  public void sleepsLong(int rank) {
    if (checks && !suspended.getAsBoolean()) {
      job.ask(rank, CheckReport.TOPIC, new FieldWriter().flag(true).toBytes());
    }
  }

  /** A send that is held for a finished rank is never received, which the ledgers will show. */
  private void release(Standstill standstill) {
    List<Transfer> held =
        standstill.heldCalls().stream().flatMap(wait -> wait.transfers().stream()).toList();
    boolean send =
        held.stream().anyMatch(each -> each.outgoing() && !standstill.isToFinishedRank(each));
    boolean collective = held.stream().anyMatch(each -> each.use() == Use.COLLECTIVE);
    // Ranks that recover from a loss rightly leave calls unanswered.
    boolean whole = !job.stages().containsValue(Stage.EXITED);
    if (whole && standstill.isCertain() && (send || collective)) {
      String problem =
          send
              ? "the program works only because small sends are buffered. If each waits for its"
                  + " receive, as a large one does, it stops here"
              : "the program works only because a collective returned before all ranks had called"
                  + " it. If it waits for them, as it may, the program stops here";
      String fix =
          send ? "\n  fix: receive first on one side, or use sendReceive or nonblocking calls" : "";
      findings.suspect(problem + standstill.view() + fix, SUSPICION_INTERVALS * intervalMillis);
    }
    job.askAll(CheckReport.TOPIC, new byte[0]);
  }

  private String adviceOn(Standstill standstill) {
    boolean inCollective =
        standstill
            .waits()
            .flatMap(wait -> wait.transfers().stream())
            .anyMatch(each -> each.use() == Use.COLLECTIVE);
    return inCollective && !checks ? "\n  --check compares the ranks' collectives" : "";
  }

  private static final class Closings implements JobObserver {
    final Map<Integer, String> places = new HashMap<>();

    @Override
    public String topic() {
      return Snapshot.CLOSING_TOPIC;
    }

    @Override
    public void received(int rank, byte[] data) throws ProtocolException {
      places.put(rank, new FieldReader(data).text());
    }
  }

  /** Gives the watch the ranks' answers on one topic, and its time. */
  private final class Answers implements JobObserver {
    private final String topic;

    Answers(String topic) {
      this.topic = topic;
    }

    @Override
    public String topic() {
      return topic;
    }

    @Override
    public void received(int rank, byte[] data) throws ProtocolException {
      watch.received(rank, topic, new FieldReader(data));
    }

    @Override
    public void tick() {
      if (viewWanted.getAndSet(false)) {
        watch.view(firstSize, view -> job.say("the job's ranks now:" + view));
      }
      watch.tick();
    }
  }
}
