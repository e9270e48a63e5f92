package jmpi.launcher.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import jmpi.internal.text.Table;

/** A profile in one screen of text. */
final class Summary {
  private static final int MAX_RANKS = 16;
  private static final int EXTREME_RANKS = 4;
  private static final int MAX_SITES = 10;

  /** Names of classes and hosts must not steer the terminal. */
  private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}]");

  private final JobProfile job;
  private final List<String> lines = new ArrayList<>();

  private Summary(JobProfile job) {
    this.job = job;
  }

  static String of(JobProfile job) {
    Summary summary = new Summary(job);
    Findings findings = new Findings(job);
    summary.lines.add("profile of " + findings.headline());
    findings.gaps().forEach(summary::line);
    summary.ranks();
    summary.sites();
    summary.line(findings.imbalance());
    summary.line(findings.pauses());
    return String.join("\n", summary.lines);
  }

  private void ranks() {
    List<Rank> shown = job.ranks;
    line("");
    if (shown.size() > MAX_RANKS) {
      shown = new ArrayList<>(job.ranks);
      shown.sort(Comparator.comparingDouble(Rank::mpiPercent));
      shown.subList(EXTREME_RANKS, shown.size() - EXTREME_RANKS).clear();
      line("The " + EXTREME_RANKS + " ranks least and most in MPI:");
    }
    table(Tables.ranks(shown));
    line("");
  }

  private void sites() {
    List<CallTotal> top = job.sites.stream().limit(MAX_SITES).toList();
    if (top.isEmpty()) {
      return;
    }
    boolean all = top.size() == job.sites.size();
    line(
        (all ? "Call sites" : "The top " + top.size() + " of " + job.sites.size() + " call sites")
            + ", over all ranks:");
    table(Tables.sites(job, top).text("site", Tables::place));
    if (top.stream().anyMatch(site -> site.estimated)) {
      line(Tables.ESTIMATES);
    }
    line("");
  }

  private void table(Table.Builder<?> table) {
    table.build().lines().forEach(this::line);
  }

  private void line(String text) {
    lines.add(("  " + CONTROLS.matcher(text).replaceAll("?")).stripTrailing());
  }
}
