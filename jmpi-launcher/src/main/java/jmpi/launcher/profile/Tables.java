package jmpi.launcher.profile;

import java.util.List;
import java.util.regex.Pattern;
import jmpi.internal.text.Table;

/** The tables that the summary and the page share. */
final class Tables {
  static final String ESTIMATES =
      "~ Estimated: every call is counted and timed, but its site is known only for the samples.";

  private static final Pattern PACKAGE = Pattern.compile("^(?:[^.(]+\\.)+(?=[^.(]+\\.[^.(]+\\()");

  private Tables() {}

  /** A site without its package, so that its row fits a line. */
  static String place(CallTotal site) {
    return PACKAGE.matcher(site.site).replaceFirst("");
  }

  static Table.Builder<Rank> ranks(List<Rank> ranks) {
    return Table.of(ranks)
        .figure("rank", rank -> Integer.toString(rank.number()))
        .text("host", Rank::host)
        .figure("outside MPI", rank -> Units.time(rank.profile().outsideNanos()))
        .figure("in MPI", rank -> Units.time(rank.profile().insideNanos()))
        .figure("share", rank -> Units.percent(rank.mpiPercent()))
        .figure("calls", rank -> Units.count(rank.calls()))
        .figure("sent", rank -> Units.size(rank.bytesSent()))
        .figure("GC pauses", rank -> Units.count(rank.profile().pauses().count()))
        .figure("GC time", rank -> pauseTime(rank.profile().pauses().nanos()));
  }

  static Table.Builder<CallTotal> calls(JobProfile job, List<CallTotal> totals) {
    long all = job.calls.stream().mapToLong(total -> total.nanos).sum();
    return Table.of(totals)
        .text("call", total -> total.name)
        .figure("time", total -> mark(total) + Units.time(total.nanos))
        .figure("of MPI", total -> Units.percent(Units.percent(total.nanos, all)))
        .figure("calls", total -> mark(total) + Units.count(total.count))
        .figure("bytes", total -> total.bytes == 0 ? "" : mark(total) + Units.size(total.bytes))
        .figure("p50", total -> Units.time(total.percentileNanos(50)))
        .figure("p99", total -> Units.time(total.percentileNanos(99)))
        .figure("max", total -> Units.time(total.percentileNanos(100)));
  }

  static Table.Builder<CallTotal> sites(JobProfile job, List<CallTotal> sites) {
    return calls(job, sites)
        .figure("samples", site -> site.estimated ? Units.count(site.samples) : "all");
  }

  /** The JVM tells no finer. */
  static String pauseTime(long nanos) {
    return nanos < 1_000_000_000 ? nanos / 1_000_000 + " ms" : Units.time(nanos);
  }

  private static String mark(CallTotal total) {
    return total.estimated ? "~" : "";
  }
}
