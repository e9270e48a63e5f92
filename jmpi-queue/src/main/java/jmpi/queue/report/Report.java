package jmpi.queue.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jmpi.internal.report.HtmlPage;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;
import jmpi.queue.core.Job;
import jmpi.queue.core.PowerRules;
import jmpi.queue.core.QueueState;

/** A queue at one moment, for people. It holds nothing that the queue changes later. */
public final class Report {
  private static final int MOST_JOBS = 200;

  private final List<String> summary = new ArrayList<>();
  private final Table jobs;
  private final String leftOut;
  private final Table hosts;
  private final SlotChart chart;

  private Report(QueueState state, PowerRules rules, List<Job> shown, boolean untilNow) {
    Totals totals = Totals.of(state, rules);
    if (state.isOnBattery()) {
      summary.add("The UPS is on battery, so no job starts.");
    }
    summary.add(
        Text.format(
            "Total time: %.1f s for %s. Mean wait: %.1f s. Use of the %s: %.1f%%.",
            totals.seconds(),
            Text.count(state.jobs().size(), "job"),
            totals.meanWaitSeconds(),
            Text.count(state.slots(), "slot"),
            100 * totals.slotUse()));
    totals.energy().map(Report::sentence).ifPresent(summary::add);
    jobs = Tables.jobs(shown, state.time());
    int hidden = state.jobs().size() - shown.size();
    leftOut = hidden == 0 ? "" : "Not shown: " + Text.count(hidden, "job") + ".";
    hosts = Tables.hosts(state, rules);
    List<QueueState.Sample> samples = List.copyOf(state.samples());
    long begin =
        state.jobs().isEmpty() && !samples.isEmpty() ? samples.getFirst().millis() : totals.begin();
    chart = new SlotChart(samples, begin, untilNow ? state.time() : totals.end(), state.slots());
  }

  private static String sentence(Totals.Energy energy) {
    double allOn = energy.usedKwh() + energy.savedKwh();
    return Text.format(
        "Modelled energy, from the stated watts: %.4f kWh used, and %.4f kWh (%.1f%%) saved by"
            + " switching hosts off.",
        energy.usedKwh(), energy.savedKwh(), allOn == 0 ? 0 : 100 * energy.savedKwh() / allOn);
  }

  public static Report whole(QueueState state, PowerRules rules) {
    return new Report(state, rules, state.jobs(), false);
  }

  /** With a screenful of jobs: the running ones, the next to arrive, and the last to end. */
  public static Report recent(QueueState state, PowerRules rules) {
    List<Job> shown =
        state.jobs().stream()
            .sorted(
                Comparator.<Job>comparingInt(job -> job.isActive() ? 0 : job.hasEnded() ? 2 : 1)
                    .thenComparingLong(job -> job.hasEnded() ? -job.since() : job.id()))
            .limit(MOST_JOBS)
            .sorted(Comparator.comparingInt(Job::id))
            .toList();
    return new Report(state, rules, shown, true);
  }

  /** The job with a number that a user has given. */
  public static Job job(QueueState state, int id) {
    return state
        .find(id)
        .orElseThrow(() -> CommandException.badInput("there is no job " + id + "; see jmpiq list"));
  }

  /** For a terminal. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    if (jobs.rowCount() > 0) {
      lines.addAll(jobs.withoutEmptyColumns().lines());
      lines.addAll(leftOut.isEmpty() ? List.of("") : List.of(leftOut, ""));
      lines.addAll(chart.lines());
      lines.add("");
    }
    lines.addAll(summary);
    return lines;
  }

  public void addTo(HtmlPage page) {
    summary.forEach(page::paragraph);
    page.chart(chart.picture());
    page.heading("Jobs");
    page.table(jobs);
    page.note(leftOut);
    page.heading("Hosts");
    page.table(hosts);
  }

  /** The figures for programs, with every job. */
  public static JsonObject json(QueueState state, PowerRules rules) {
    Totals totals = Totals.of(state, rules);
    JsonObject json = new JsonObject();
    json.addProperty("total_seconds", totals.seconds());
    json.addProperty("mean_wait_seconds", totals.meanWaitSeconds());
    json.addProperty("slots", state.slots());
    json.addProperty("slot_use", totals.slotUse());
    totals.energy().ifPresent(energy -> json.addProperty("modelled_used_kwh", energy.usedKwh()));
    totals.energy().ifPresent(energy -> json.addProperty("modelled_saved_kwh", energy.savedKwh()));
    JsonArray rows = new JsonArray();
    for (Job job : state.jobs()) {
      JsonObject row = new JsonObject();
      row.addProperty("job", job.id());
      row.addProperty("name", job.spec().name());
      row.addProperty("state", Words.of(job.state()));
      job.status().ifPresent(status -> row.addProperty("status", status));
      row.addProperty("ranks", job.size());
      row.addProperty("resizes", job.resizes());
      row.addProperty("arrival_seconds", (job.submitted() - totals.begin()) / 1000.0);
      row.addProperty("wait_seconds", job.waited(state.time()) / 1000.0);
      row.addProperty("run_seconds", job.ran(state.time()) / 1000.0);
      rows.add(row);
    }
    json.add("jobs", rows);
    return json;
  }
}
