package jmpi.queue.simulation;

import static jmpi.internal.text.CommandException.badInput;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import jmpi.internal.cli.TomlSection;
import jmpi.internal.text.Numbers;
import jmpi.internal.text.TextFile;
import jmpi.queue.core.HostSpec;
import jmpi.queue.core.JobSpec;
import jmpi.queue.core.PowerRules;
import jmpi.queue.core.SizeRange;
import jmpi.queue.power.PowerFile;

/**
 * Hosts, and the jobs that arrive at them.
 *
 * @param jobs in the order of their arrival
 * @param bootMillis how long a host takes to come up
 */
public record Workload(
    List<HostSpec> hosts, List<ModelJob> jobs, PowerRules power, long bootMillis) {
  private static final int FORMAT = 1;
  private static final int MAX_BYTES = 16 << 20;
  private static final int MAX_JOBS = 1_000_000;
  private static final int MAX_SLOTS = 1_000_000;
  private static final int MAX_HOSTS = 10_000;
  private static final double MAX_SECONDS = 1e9;
  private static final String START = "start-seconds";
  private static final String RESIZE = "resize-seconds";
  private static final String SECONDS = "seconds";

  /** With {@code fixed}, every job keeps its preferred size. */
  public static Workload read(Path file, boolean fixed) {
    TomlSection top = TomlSection.parse(file.toString(), TextFile.read(file, MAX_BYTES), FORMAT);
    top.allowOnly(List.of("slots", "hosts", START, RESIZE, "boot-seconds", "power", "job"));
    int slots =
        whole(top, "slots", 1, MAX_SLOTS)
            .orElseThrow(() -> top.problem("slots", "slots, the number of all slots, is missing"));
    Optional<TomlSection> power = top.section("power");
    if (power.isEmpty() && top.keys().contains("power")) {
      throw top.problem("power", "power must be a table that starts with [power]");
    }
    int count = whole(top, "hosts", 1, MAX_HOSTS).orElse(power.isPresent() ? slots : 1);
    if (slots % count != 0 || count > MAX_HOSTS) {
      throw top.problem(
          "hosts", "hosts must divide " + slots + " slots, and be at most " + MAX_HOSTS);
    }
    List<HostSpec> hosts =
        IntStream.rangeClosed(1, count)
            .mapToObj(number -> new HostSpec("n" + number, slots / count, false))
            .toList();
    List<ModelJob> jobs = new ArrayList<>();
    long start = millis(top, START).orElse(0L);
    long resize = millis(top, RESIZE).orElse(0L);
    for (TomlSection job : top.sections("job")) {
      addJobs(job, start, resize, slots, fixed, jobs);
    }
    if (jobs.isEmpty()) {
      throw top.problem("job", "there is no job; each kind starts with [[job]]");
    }
    jobs.sort(Comparator.comparingLong(ModelJob::arrival));
    return new Workload(
        hosts,
        jobs,
        power
            .map(table -> new PowerFile(hosts).read(table).simulatedRules())
            .orElse(PowerRules.NONE),
        millis(top, "boot-seconds").orElse(0L));
  }

  private static void addJobs(
      TomlSection job,
      long usualStart,
      long usualResize,
      int slots,
      boolean fixed,
      List<ModelJob> jobs) {
    job.allowOnly(
        List.of(
            "name",
            "count",
            "arrival",
            "every",
            "min",
            "preferred",
            "max",
            "factor",
            "priority",
            "time-limit",
            SECONDS,
            START,
            RESIZE));
    NavigableMap<Integer, Double> times = times(job);
    SizeRange range = sizes(job, times);
    SizeRange sizes = fixed ? SizeRange.fixed(range.preferred()) : range;
    if (sizes.startOn(slots) == 0) {
      throw job.problem("min", "the job needs " + sizes.least() + " slots, and there are " + slots);
    }
    int count = whole(job, "count", 0, MAX_JOBS).orElse(1);
    if (jobs.size() + count > MAX_JOBS) {
      throw job.problem("count", "a workload has at most " + MAX_JOBS + " jobs");
    }
    JobSpec spec =
        new JobSpec(
            job.text("name").orElse(""),
            "",
            sizes,
            whole(job, "priority", Integer.MIN_VALUE, Integer.MAX_VALUE).orElse(0),
            millis(job, "time-limit").orElse(0L));
    double arrival = seconds(job, "arrival").orElse(0.0);
    double every = seconds(job, "every").orElse(0.0);
    long start = millis(job, START).orElse(usualStart);
    long resize = millis(job, RESIZE).orElse(usualResize);
    for (int i = 0; i < count; i++) {
      jobs.add(new ModelJob(spec, Math.round((arrival + i * every) * 1000), times, start, resize));
    }
  }

  private static NavigableMap<Integer, Double> times(TomlSection job) {
    NavigableMap<Integer, Double> times = new TreeMap<>();
    Optional<TomlSection> table = job.section(SECONDS);
    if (table.isEmpty()) {
      int size =
          size(job, "preferred").or(() -> size(job, "min")).or(() -> size(job, "max")).orElse(1);
      seconds(job, SECONDS).ifPresent(time -> times.put(size, time));
    }
    for (String key : table.map(TomlSection::keys).orElse(List.of())) {
      if (!key.matches("[1-9][0-9]{0,5}")) {
        throw job.problem(SECONDS, "the keys of seconds are numbers of ranks, not '" + key + "'");
      }
      seconds(table.orElseThrow(), key).ifPresent(time -> times.put(Integer.valueOf(key), time));
    }
    if (times.isEmpty() || times.containsValue(0.0)) {
      throw job.problem(SECONDS, "a job needs times above 0, like seconds = { 1 = 60, 2 = 35 }");
    }
    return times;
  }

  private static SizeRange sizes(TomlSection job, NavigableMap<Integer, Double> times) {
    int min = size(job, "min").orElse(times.firstKey());
    SizeRange sizes;
    try {
      sizes =
          new SizeRange(
              min,
              size(job, "preferred").orElse(min),
              size(job, "max").orElse(times.lastKey()),
              size(job, "factor").orElse(1));
    } catch (IllegalArgumentException e) {
      throw job.problem("preferred", String.valueOf(e.getMessage()));
    }
    if (sizes.least() < times.firstKey() || sizes.most() > times.lastKey()) {
      throw job.problem(
          SECONDS,
          "seconds must cover the job's sizes, from " + sizes.least() + " to " + sizes.most());
    }
    return sizes;
  }

  private static Optional<Integer> size(TomlSection table, String key) {
    return whole(table, key, 1, SizeRange.MOST);
  }

  private static Optional<Integer> whole(TomlSection table, String key, int min, int max) {
    return table.parsed(key, text -> (int) Numbers.whole(text, min, max, key));
  }

  private static Optional<Long> millis(TomlSection table, String key) {
    return seconds(table, key).map(seconds -> (long) Math.ceil(seconds * 1000 - 1e-6));
  }

  private static Optional<Double> seconds(TomlSection table, String key) {
    String what = Numbers.isNumber(key) ? "the time of size " + key : key;
    return table.parsed(
        key,
        text -> {
          double seconds = Numbers.real(text, what);
          if (seconds < 0 || seconds > MAX_SECONDS) {
            throw badInput(what + " must be from 0 to 1000000000 seconds, not " + text);
          }
          return seconds;
        });
  }
}
