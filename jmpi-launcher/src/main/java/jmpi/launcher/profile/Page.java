package jmpi.launcher.profile;

import java.util.Comparator;
import java.util.List;
import jmpi.internal.profile.RankProfile.Traffic;

/** A profile as one page that needs no other file, no network and no script. */
final class Page {
  private static final int MAX_OPEN_RANKS = 16;
  private static final int MAX_RANKS = 4096;
  private static final int MAX_SITES = 50;
  private static final int MAX_PAIRS = 10;

  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <link rel="icon" href="data:,">
      <style>
      body { font: 15px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff;
        max-width: 1200px; margin: 2rem auto; padding: 0 1rem; }
      h1 { font-size: 1.5rem; margin-bottom: .3rem; }
      h2 { font-size: 1.15rem; margin: 2rem 0 .5rem; padding-top: 1rem; border-top: 1px solid #ccd; }
      p { margin: .4rem 0; overflow-wrap: anywhere; }
      summary { cursor: pointer; margin: .5rem 0; }
      svg { display: block; max-width: 100%; height: auto; font-size: 13px; fill: #1b1f24; }
      svg text { pointer-events: none; }
      .cells rect { shape-rendering: crispEdges; }
      .on-dark { fill: #fff; }
      .mean { stroke: #000; stroke-width: 1.5; stroke-dasharray: 6 4; }
      .table { overflow-x: auto; margin: .6rem 0; font-size: 14px; }
      table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
      th, td { padding: .15rem .55rem; text-align: left; white-space: nowrap; vertical-align: top; }
      th { border-bottom: 1px solid; }
      tbody tr:nth-child(even) { background: #f3f5f7; }
      #sites td:last-child { white-space: normal; overflow-wrap: anywhere; min-width: 18rem; }
      .figure { text-align: right; }
      .warning { color: #8a4600; }
      .note { color: #454c54; font-size: 14px; }
      </style>
      """;

  private record Pair(int from, Traffic traffic) {}

  private final JobProfile job;
  private final Findings findings;
  private final Markup page = new Markup();

  private Page(JobProfile job) {
    this.job = job;
    findings = new Findings(job);
  }

  static String of(JobProfile job) {
    return HEAD + new Page(job).write() + "\n";
  }

  private Markup write() {
    page.element("title", "Profile of " + job.command).close("head").open("body");
    page.element("h1", "Profile").open("p").element("code", job.command).close("p");
    page.element("p", findings.headline() + ".");
    findings.gaps().forEach(gap -> page.element("p", gap, "class", "warning"));
    page.element("p", findings.imbalance()).element("p", findings.pauses());
    ranks();
    calls();
    traffic();
    return page.close("body", "html");
  }

  private void ranks() {
    page.element("h2", "Time by rank");
    new TimeChart(job).draw(page);
    note(
        "Time in MPI includes waiting: the rank with the least of it is the one that the others wait for.");
    List<Rank> shown = job.ranks.stream().limit(MAX_RANKS).toList();
    boolean folded = shown.size() > MAX_OPEN_RANKS;
    if (folded) {
      page.open("details")
          .element("summary", "The figures of " + Units.count(shown.size(), "rank"));
    }
    table(
        "ranks",
        Tables.ranks(shown)
            .figure(
                "longest pause", rank -> Tables.pauseTime(rank.profile().pauses().longestNanos())));
    if (folded) {
      page.close("details");
    }
  }

  private void calls() {
    List<CallTotal> top = job.sites.stream().limit(MAX_SITES).toList();
    page.element("h2", "Call sites");
    note(
        "Sums over all ranks. p50, p99 and max are of one call's duration."
            + (top.size() < job.sites.size()
                ? " These are the top " + top.size() + " of " + job.sites.size() + "."
                : ""));
    table(
        "sites",
        Tables.sites(job, top)
            .figure("ranks", site -> Units.count(site.ranks))
            .text("site", Tables::place));
    if (top.stream().anyMatch(site -> site.estimated)) {
      note(Tables.ESTIMATES);
    }
    page.element("h2", "Calls by kind");
    note("Nothing here is sampled.");
    table("calls", Tables.calls(job, job.calls));
  }

  private void traffic() {
    page.element("h2", "Traffic");
    List<Pair> heaviest =
        job.ranks.stream()
            .flatMap(
                rank -> rank.profile().traffic().stream().map(to -> new Pair(rank.number(), to)))
            .sorted(Comparator.comparingLong(pair -> -pair.traffic.bytes()))
            .limit(MAX_PAIRS)
            .toList();
    if (heaviest.isEmpty()) {
      note("No rank sent a message.");
      return;
    }
    note(
        "Payload of all messages, those inside collectives and windows too. Point at a cell for its figures.");
    new TrafficMatrix(job).draw(page);
    note("The heaviest pairs:");
    table(
        "pairs",
        new Table<>(heaviest)
            .figure("from", pair -> Integer.toString(pair.from))
            .figure("to", pair -> Integer.toString(pair.traffic.peer()))
            .figure("bytes", pair -> Units.size(pair.traffic.bytes()))
            .figure("messages", pair -> Units.count(pair.traffic.messages())));
  }

  private void note(String text) {
    page.element("p", text, "class", "note");
  }

  private void table(String id, Table<?> table) {
    page.open("div", "class", "table").open("table", "id", id).open("thead");
    row(table, 0, "th");
    page.close("thead").open("tbody");
    for (int row = 1; row < table.rowsWithTitles(); row++) {
      row(table, row, "td");
    }
    page.close("tbody", "table", "div");
  }

  private void row(Table<?> table, int row, String tag) {
    page.open("tr");
    for (Table.Column column : table.columns) {
      page.element(tag, column.at(row), "class", column.numeric() ? "figure" : "text");
    }
    page.close("tr").text("\n");
  }
}
