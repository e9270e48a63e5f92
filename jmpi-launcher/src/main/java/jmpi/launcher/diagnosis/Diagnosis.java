package jmpi.launcher.diagnosis;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.internal.bootstrap.FieldWriter;
import jmpi.internal.bootstrap.JobDescription;
import jmpi.internal.bootstrap.SignalAction;
import jmpi.internal.bootstrap.Snapshot.Transfer;
import jmpi.internal.bootstrap.Snapshot.Use;
import jmpi.launcher.observe.ObservedJob;
import org.jspecify.annotations.Nullable;

/** What jmpirun concludes from a job's waits and errors, and what it then does. */
public final class Diagnosis implements DeadlockWatch.Listener {

  /** A job that still runs this long after its release has not hung at the same place. */
  private static final int SUSPICION_INTERVALS = 15;

  private final ObservedJob job;
  private final Surveyor surveyor;
  private final CheckFindings findings;
  private final int firstSize;
  private final long intervalMillis;
  private final boolean checks;
  private final Consumer<String> endJob;
  private final Set<String> warnings = new HashSet<>();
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
    surveyor = new Surveyor(job);
    findings = new CheckFindings(job, endJob);
    job.add(surveyor);
    job.add(findings);
    if (intervalMillis > 0) {
      job.add(new DeadlockWatch(job, surveyor, intervalMillis, this));
    }
  }

  /** Nothing is concluded from a standstill while this holds, as when a debugger is attached. */
  public void suspendWhile(BooleanSupplier condition) {
    suspended = condition;
  }

  /** Has the view of the running job printed on SIGUSR1, where the system has that signal. */
  public void showViewOnSignal() {
    SignalAction.set(
        "USR1",
        () ->
            surveyor.post(
                Surveyor.Purpose.VIEW, survey -> job.say("the job's ranks now:" + viewOf(survey))));
  }

  /** For a job whose time is up: its view, as lines that each begin with a break, once it is in. */
  public Optional<String> lastView() {
    if (job.stages().isEmpty()) {
      return Optional.of("");
    }
    if (!lastViewAsked) {
      lastViewAsked = true;
      surveyor.survey(Surveyor.Purpose.VIEW, survey -> lastView = viewOf(survey));
    }
    return Optional.ofNullable(lastView);
  }

  /** The last word on a job that ran to its end, if {@code --check} found errors in it. */
  public Optional<String> verdict() {
    int errors = findings.count();
    return errors == 0
        ? Optional.empty()
        : Optional.of("check: found " + errors + (errors == 1 ? " error" : " errors"));
  }

  @Override
  public void standstill(Survey survey, boolean otherThreads) {
    if (suspended.getAsBoolean()) {
      return;
    }
    if (!survey.heldCalls().isEmpty()) {
      release(survey, otherThreads);
    } else if (!otherThreads) {
      findings.acquit();
      endJob.accept("deadlock: no rank can go on" + viewOf(survey) + adviceOn(survey));
    } else if (warnings.add(placesOf(survey))) {
      job.say(
          "warning: every rank is blocked, and only another thread could still end the wait"
              + viewOf(survey));
    }
  }

  @Override
  public void sleepsLong(int rank) {
    if (checks && !suspended.getAsBoolean()) {
      job.ask(rank, CheckReport.TOPIC, new FieldWriter().flag(true).toBytes());
    }
  }

  /** A send that is held for a finished rank is never received, which the ledgers will show. */
  private void release(Survey survey, boolean otherThreads) {
    List<Transfer> held =
        survey.heldCalls().stream().flatMap(wait -> wait.transfers().stream()).toList();
    boolean send =
        held.stream().anyMatch(each -> each.outgoing() && !survey.hasFinished(each.peer()));
    boolean collective = held.stream().anyMatch(each -> each.use() == Use.COLLECTIVE);
    // Ranks that recover from a loss rightly leave calls unanswered.
    boolean whole = !survey.stages.containsValue(ObservedJob.Stage.EXITED);
    if (whole && !otherThreads && (send || collective)) {
      String problem =
          send
              ? "the program works only because small sends are buffered. If each waits for its"
                  + " receive, as a large one does, it stops here"
              : "the program works only because a collective returned before all ranks had called"
                  + " it. If it waits for them, as it may, the program stops here";
      String fix =
          send ? "\n  fix: receive first on one side, or use sendReceive or nonblocking calls" : "";
      findings.suspect(problem + viewOf(survey) + fix, SUSPICION_INTERVALS * intervalMillis);
    }
    job.askAll(CheckReport.TOPIC, new byte[0]);
  }

  private String adviceOn(Survey survey) {
    boolean inCollective =
        survey
            .waits()
            .flatMap(wait -> wait.transfers().stream())
            .anyMatch(each -> each.use() == Use.COLLECTIVE);
    return inCollective && !checks ? "\n  --check compares the ranks' collectives" : "";
  }

  /** A job that waits at the same lines again and again is warned of once. */
  private static String placesOf(Survey survey) {
    return survey
        .waits()
        .map(wait -> wait.activity().place())
        .distinct()
        .collect(Collectors.joining(" "));
  }

  private String viewOf(Survey survey) {
    return new JobView(survey, firstSize).text()
        + (survey.isStandstill() ? new Causes(survey).text() : "");
  }
}
