package jmpi.launcher.profile;

import com.google.gson.FormattingStyle;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import jmpi.internal.profile.RankProfile;

/** A profile for programs to read. docs/profiling.md promises these names. */
final class ProfileJson {
  private static final int FORMAT = 1;
  private static final int NANO_DIGITS = 9;

  private final JobProfile job;
  private final JsonWriter json;

  private ProfileJson(JobProfile job, Writer out) {
    this.job = job;
    json = new JsonWriter(out);
    json.setFormattingStyle(FormattingStyle.PRETTY);
  }

  static void write(JobProfile job, Writer out) throws IOException {
    new ProfileJson(job, out).write();
    out.write('\n');
  }

  private void write() throws IOException {
    json.beginObject().name("format").value(FORMAT).name("command").value(job.command);
    json.name("complete").value(job.isComplete()).name("failure").value(job.failure);
    seconds("seconds", job.nanos);
    percent("mpi_percent", job.mpiPercent());
    percent("imbalance_percent", job.imbalancePercent());
    seconds("clock_error_seconds", job.clockErrorNanos());
    json.name("missing_ranks").beginArray();
    for (int rank : job.missing) {
      json.value(rank);
    }
    json.endArray().name("ranks").beginArray();
    for (Rank rank : job.ranks) {
      rank(rank);
    }
    json.endArray();
    totals("calls", job.calls);
    totals("sites", job.sites);
    json.endObject();
  }

  private void rank(Rank rank) throws IOException {
    RankProfile profile = rank.profile();
    json.beginObject().name("rank").value(rank.number()).name("host").value(rank.host());
    json.name("closed").value(profile.closed()).name("unfinished_call").value(profile.unfinished());
    seconds("start_seconds", rank.start() - job.start);
    seconds("seconds", profile.nanos());
    seconds("mpi_seconds", profile.insideNanos());
    json.name("calls").value(rank.calls()).name("gc_pauses").value(profile.pauses().count());
    seconds("gc_seconds", profile.pauses().nanos());
    seconds("gc_longest_seconds", profile.pauses().longestNanos());
    json.name("sent").beginArray();
    json.setFormattingStyle(FormattingStyle.COMPACT); // There may be one for each pair of ranks.
    for (RankProfile.Traffic traffic : profile.traffic()) {
      json.beginObject().name("to").value(traffic.peer());
      json.name("messages")
          .value(traffic.messages())
          .name("bytes")
          .value(traffic.bytes())
          .endObject();
    }
    json.endArray().setFormattingStyle(FormattingStyle.PRETTY);
    json.endObject();
  }

  private void totals(String name, List<CallTotal> totals) throws IOException {
    json.name(name).beginArray();
    for (CallTotal total : totals) {
      json.beginObject().name("call").value(total.name);
      if (!total.site.isEmpty()) {
        json.name("site").value(total.site).name("estimated").value(total.estimated);
        json.name("samples").value(total.samples);
      }
      json.name("ranks")
          .value(total.ranks)
          .name("count")
          .value(total.count)
          .name("bytes")
          .value(total.bytes);
      seconds("seconds", total.nanos);
      seconds("p50_seconds", total.percentileNanos(50));
      seconds("p90_seconds", total.percentileNanos(90));
      seconds("p99_seconds", total.percentileNanos(99));
      seconds("max_seconds", total.percentileNanos(100));
      json.endObject();
    }
    json.endArray();
  }

  private void seconds(String name, long nanos) throws IOException {
    json.name(name).jsonValue(BigDecimal.valueOf(nanos, NANO_DIGITS).toPlainString());
  }

  private void percent(String name, double percent) throws IOException {
    json.name(name).value(Math.round(percent * 100) / 100.0);
  }
}
