package jmpi.queue.daemon;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import jmpi.internal.text.Text;
import jmpi.queue.core.Change;
import jmpi.queue.core.HostSpec;
import jmpi.queue.core.Job;
import jmpi.queue.core.JobSpec;
import jmpi.queue.core.Power;
import jmpi.queue.report.Words;

/** What the queue has done, for people: in a file, and on standard output. */
final class Log {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");

  private final Path file;

  Log(Path file) {
    this.file = file;
  }

  synchronized void write(String text) {
    String line =
        TIME.format(OffsetDateTime.now(ZoneId.systemDefault())) + " " + Text.oneLine(text) + "\n";
    System.out.print(line);
    try {
      Files.writeString(file, line, CREATE, APPEND);
    } catch (IOException ignored) {
      // If the disk is full, the journal stops the queue.
    }
  }

  static String describe(Change change) {
    return switch (change) {
      case Change.Opened(List<HostSpec> hosts) ->
          "the queue starts on " + Text.count(hosts.size(), "host");
      case Change.Submitted(int job, JobSpec spec) ->
          "job " + job + " submitted: " + spec.command();
      case Change.Started(int job, Map<String, Integer> slots) ->
          "job " + job + " starts on " + Words.slots(slots);
      case Change.Resizing(int job, int size, _) ->
          "job " + job + " is to have " + Text.count(size, "rank");
      case Change.Resized(int job, Map<String, Integer> slots) ->
          "job " + job + " runs on " + Words.slots(slots);
      case Change.Stopping(int job, Job.State state) -> "job " + job + ": " + Words.of(state);
      case Change.Killing(int job) -> "job " + job + " has not ended in time, and is killed";
      case Change.Requeued(int job) -> "job " + job + " waits to run again";
      case Change.Ended(int job, Job.State state, int status) ->
          "job " + job + ": " + Words.of(state) + ", status " + status;
      case Change.Switched(String host, Power power) -> "host " + host + ": " + Words.of(power);
      case Change.Supplied(boolean onBattery, List<Integer> jobs) ->
          (onBattery ? "on battery; jobs hit: " : "the mains are back; jobs that were hit: ")
              + (jobs.isEmpty() ? "none" : Text.list(jobs));
    };
  }
}
