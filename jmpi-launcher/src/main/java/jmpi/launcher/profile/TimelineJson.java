package jmpi.launcher.profile;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import jmpi.internal.profile.RankProfile;
import jmpi.internal.profile.RankProfile.Span;

/** The ranks' calls and pauses on one clock, in the Trace Event Format that Perfetto opens. */
final class TimelineJson {
  private static final int FORMAT = 1;
  private static final int MICRO_DIGITS = 3;

  private final JobProfile job;
  private final long shortestNanos;
  private int tracks;

  /** Each rank has kept to its share of the bound, but ranks may have joined since. */
  TimelineJson(JobProfile job, int maxSpans) {
    this.job = job;
    long[] durations =
        job.ranks.stream()
            .flatMap(rank -> rank.profile().spans().stream())
            .mapToLong(Span::nanos)
            .sorted()
            .toArray();
    shortestNanos =
        durations.length > maxSpans ? durations[durations.length - maxSpans - 1] + 1 : 0;
  }

  /** What a reader must know. */
  String caveats() {
    long shortest = shortestOf(job.most(RankProfile::shortestSpanNanos));
    long error = job.clockErrorNanos();
    return (shortest == 0
            ? ""
            : "; to bound its size, calls under " + Units.time(shortest) + " may be left out")
        + (error == 0 ? "" : "; each host's clock is aligned to within " + Units.time(error));
  }

  private long shortestOf(Rank rank) {
    return Math.max(shortestNanos, rank.profile().shortestSpanNanos());
  }

  void write(Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.beginObject().name("displayTimeUnit").value("ns").name("otherData").beginObject();
    json.name("jmpi_format").value(FORMAT).name("command").value(job.command).endObject();
    json.name("traceEvents").beginArray();
    for (Rank rank : job.ranks) {
      rank(json, rank);
    }
    json.endArray().endObject();
  }

  /** Perfetto takes the id 0 for the idle task, and ids of threads and processes for one series. */
  private void rank(JsonWriter json, Rank rank) throws IOException {
    int process = ++tracks;
    long shortest = shortestOf(rank);
    String left = shortest == 0 ? "" : " (calls from " + Units.time(shortest) + ")";
    name(
        json,
        "process_name",
        process,
        process,
        "rank " + rank.number() + " on " + rank.host() + left);
    Map<Long, Integer> threads = new HashMap<>();
    for (Span span : rank.profile().spans()) {
      if (span.nanos() < shortestNanos) {
        continue;
      }
      Integer thread = threads.get(span.threadId());
      if (thread == null) {
        thread = threads.isEmpty() ? process : ++tracks;
        threads.put(span.threadId(), thread);
        name(json, "thread_name", process, thread, span.thread());
      }
      // Both ends are moved, so that drift cannot make one call overlap the next.
      long start = Math.max(job.start, rank.clock().toOurs(span.start()));
      long end = Math.max(start, rank.clock().toOurs(span.start() + span.nanos()));
      begin(json, "X", span.name(), process, thread);
      json.name("ts")
          .jsonValue(micros(start - job.start))
          .name("dur")
          .jsonValue(micros(end - start));
      if (span.bytes() > 0) {
        json.name("args").beginObject().name("bytes").value(span.bytes()).endObject();
      }
      json.endObject();
    }
  }

  private static void name(JsonWriter json, String kind, int process, int thread, String name)
      throws IOException {
    begin(json, "M", kind, process, thread);
    json.name("args").beginObject().name("name").value(name).endObject().endObject();
  }

  private static void begin(JsonWriter json, String phase, String name, int process, int thread)
      throws IOException {
    json.beginObject().name("ph").value(phase).name("name").value(name);
    json.name("pid").value(process).name("tid").value(thread);
  }

  private static String micros(long nanos) {
    return BigDecimal.valueOf(nanos, MICRO_DIGITS).toPlainString();
  }
}
