package jmpi.launcher.profile;

import java.util.Comparator;
import java.util.List;
import jmpi.internal.profile.RankProfile.Traffic;
import jmpi.internal.report.HtmlPage;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;

/** A profile as one page that needs no other file, no network and no script. */
final class Page {
  private static final int MAX_OPEN_RANKS = 16;
  private static final int MAX_RANKS = 4096;
  private static final int MAX_SITES = 50;
  private static final int MAX_PAIRS = 10;

  private record Pair(int from, Traffic traffic) {}

  private final JobProfile job;
  private final HtmlPage page;

  private Page(JobProfile job) {
    this.job = job;
    page = new HtmlPage("Profile of " + job.command);
  }

  static String of(JobProfile job) {
    // Or Java would look for an X server wherever DISPLAY is set.
    System.setProperty("java.awt.headless", "true");
    return new Page(job).write();
  }

  private String write() {
    Findings findings = new Findings(job);
    page.paragraph(findings.headline() + ".");
    findings.gaps().forEach(page::warning);
    page.paragraph(findings.imbalance());
    page.paragraph(findings.pauses());
    ranks();
    calls();
    traffic();
    return page.toString();
  }

  private void ranks() {
    page.heading("Time by rank");
    page.chart(TimeChart.of(job));
    page.note(
        "Time in MPI includes waiting: the rank with the least of it is the one that the others wait for.");
    List<Rank> shown = job.ranks.stream().limit(MAX_RANKS).toList();
    Table table =
        Tables.ranks(shown)
            .figure(
                "longest pause", rank -> Tables.pauseTime(rank.profile().pauses().longestNanos()))
            .build();
    if (shown.size() > MAX_OPEN_RANKS) {
      page.foldedTable("The figures of " + Text.count(shown.size(), "rank"), table);
    } else {
      page.table(table);
    }
  }

  private void calls() {
    List<CallTotal> top = job.sites.stream().limit(MAX_SITES).toList();
    page.heading("Call sites");
    page.note(
        "Sums over all ranks. p50, p99 and max are of one call's duration."
            + (top.size() < job.sites.size()
                ? " These are the top " + top.size() + " of " + job.sites.size() + "."
                : ""));
    page.table(
        Tables.sites(job, top)
            .figure("ranks", site -> Units.count(site.ranks))
            .text("site", Tables::place)
            .build());
    if (top.stream().anyMatch(site -> site.estimated)) {
      page.note(Tables.ESTIMATES);
    }
    page.heading("Calls by kind");
    page.note("Nothing here is sampled.");
    page.table(Tables.calls(job, job.calls).build());
  }

  private void traffic() {
    page.heading("Traffic");
    List<Pair> heaviest =
        job.ranks.stream()
            .flatMap(
                rank -> rank.profile().traffic().stream().map(to -> new Pair(rank.number(), to)))
            .sorted(Comparator.comparingLong(pair -> -pair.traffic.bytes()))
            .limit(MAX_PAIRS)
            .toList();
    if (heaviest.isEmpty()) {
      page.note("No rank sent a message.");
      return;
    }
    page.note(
        "Payload of all messages, those inside collectives and windows too. Point at a cell for its figures.");
    new TrafficMatrix(job).addTo(page);
    page.note("The heaviest pairs:");
    page.table(
        Table.of(heaviest)
            .figure("from", pair -> Integer.toString(pair.from))
            .figure("to", pair -> Integer.toString(pair.traffic.peer()))
            .figure("bytes", pair -> Units.size(pair.traffic.bytes()))
            .figure("messages", pair -> Units.count(pair.traffic.messages()))
            .build());
  }
}
