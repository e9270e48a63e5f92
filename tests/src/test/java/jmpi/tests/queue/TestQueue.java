package jmpi.tests.queue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;

/** A queue in a folder of its own. Closing it kills the queue and its jobs. */
final class TestQueue implements AutoCloseable {
  private final Path folder;
  private final UnaryOperator<Command> place;
  private Running daemon;

  /** The place puts commands on a test host, or leaves them here. */
  TestQueue(Path folder, UnaryOperator<Command> place) {
    this.folder = folder;
    this.place = place;
  }

  Command jmpiq(Object... words) {
    return place.apply(Product.jmpiq(words)).env("JMPIQ_DIR", folder);
  }

  Result run(Object... words) {
    return jmpiq(words).run().succeeded();
  }

  /** Returns once the queue takes commands. */
  void start(Object... options) {
    daemon = jmpiq("start", "--foreground", List.of(options)).start();
    daemon.awaitLines(1, "the queue runs with ");
  }

  void kill() {
    daemon.handle().destroyForcibly();
    daemon.handle().onExit().join();
  }

  /** What the queue has logged since its last start, without the times. */
  List<String> log() {
    return daemon.out().lines().map(line -> line.replaceFirst("^[-0-9]+ [0-9:.]+ ", "")).toList();
  }

  /** Waits until these lines have been logged in this order, perhaps with others between. */
  void awaitLog(String... starts) {
    until(
        () -> {
          int found = 0;
          for (String line : log()) {
            found += found < starts.length && line.startsWith(starts[found]) ? 1 : 0;
          }
          return found == starts.length;
        },
        List.of(starts).toString());
  }

  void until(BooleanSupplier condition, String what) {
    daemon.until(condition, what);
  }

  void awaitOutput(int job, String text) {
    until(() -> read(job, "stdout").contains(text), text + " from job " + job);
  }

  /** One of a job's files, or nothing if it is not there yet. */
  String read(int job, String name) {
    return read(folder.resolve("jobs/" + job + "/" + name));
  }

  static String read(Path file) {
    try {
      return Files.exists(file) ? Files.readString(file) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JsonObject report() {
    return lastLine(run("report", "--json", "-").out());
  }

  static JsonObject lastLine(String output) {
    return JsonParser.parseString(output.lines().toList().getLast()).getAsJsonObject();
  }

  static List<String> column(JsonObject report, String name) {
    return report.getAsJsonArray("jobs").asList().stream()
        .map(job -> job.getAsJsonObject().get(name).getAsString())
        .toList();
  }

  /** Jobs outlive their queue, and are known by its folder in their arguments. */
  @Override
  public void close() {
    if (daemon != null) {
      daemon.close();
    }
    ProcessHandle.allProcesses()
        .filter(
            process -> process.info().commandLine().orElse("").contains("=" + folder + "/jobs/"))
        .forEach(
            job -> {
              job.descendants().forEach(ProcessHandle::destroyForcibly);
              job.destroyForcibly();
            });
  }
}
