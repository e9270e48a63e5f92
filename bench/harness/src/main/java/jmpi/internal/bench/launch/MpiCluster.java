package jmpi.internal.bench.launch;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * A cluster of the operator's on Kubernetes. Each command there is an MpiJob, deleted afterwards.
 */
public final class MpiCluster {
  /** Where the operator puts the hostfile. */
  public static final Path HOSTFILE = Path.of("/etc/jmpi/hostfile");

  private static final String GROUP = "jmpi.alt";

  /** Spares the API server where the user may not watch, and each wait fails at once. */
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final String name;
  private final Kubectl kubectl;
  private final Consumer<String> notices;

  /** What an MpiJob's status says at its end. */
  record Ending(JsonObject status) {
    String text(String field) {
      return status.has(field) ? status.get(field).getAsString() : "";
    }
  }

  MpiCluster(String name, Kubectl kubectl, Consumer<String> notices) {
    this.name = name;
    this.kubectl = kubectl;
    this.notices = notices;
  }

  /** The pods' image. Asking also spares a job from waiting for a misspelled cluster for ever. */
  String image() {
    List<String> names = new ArrayList<>();
    for (JsonElement item : kubectl.get("mpiclusters." + GROUP).getAsJsonArray("items")) {
      JsonObject spec = item.getAsJsonObject().getAsJsonObject("spec");
      names.add(spec.get("clusterName").getAsString());
      if (names.getLast().equals(name)) {
        return spec.has("clusterNodeImage") ? spec.get("clusterNodeImage").getAsString() : "";
      }
    }
    throw CommandException.badInput(
        "no MpiCluster has the clusterName '%s'; this namespace has %s",
        name, names.isEmpty() ? "none" : Text.list(names));
  }

  /** Runs a shell's command line. The limit does not count time in the queue. */
  Ending run(String line, Duration limit) {
    String job = "jmpibench-" + UUID.randomUUID().toString().substring(0, 8);
    String object = "mpijobs." + GROUP + "/" + job;
    try (Cleanup _ = new Cleanup(() -> delete(object))) {
      create(job, line, limit);
      return await(object);
    }
  }

  private void create(String job, String line, Duration limit) {
    Map<String, Object> spec =
        Map.of(
            "jobName", job,
            "clusterName", name,
            "command", line,
            "deadlineSeconds", limit.toSeconds());
    Map<String, Object> manifest =
        Map.of(
            "apiVersion",
            GROUP + "/v1",
            "kind",
            "MpiJob",
            "metadata",
            Map.of("name", job),
            "spec",
            spec);
    try (Scratch scratch = new Scratch()) {
      Path file =
          Files.writeString(scratch.folder().resolve("job.json"), new Gson().toJson(manifest));
      kubectl.call("create", "--validate=false", "--filename=" + file);
    } catch (IOException e) {
      throw CommandException.failed("cannot write a temporary file: %s", e);
    }
  }

  private Ending await(String object) {
    for (String said = ""; ; ) {
      if (!kubectl.attempt("wait", object, "--for=condition=Finished", "--timeout=15s")) {
        LockSupport.parkNanos(PAUSE.toNanos());
      }
      JsonObject status = kubectl.get(object).getAsJsonObject("status");
      Ending seen = new Ending(status == null ? new JsonObject() : status);
      if (!seen.text("result").isEmpty()) {
        return seen;
      }
      String reason = status == null ? "no operator has seen it" : seen.text("message");
      if (!seen.text("phase").equals("Running") && !reason.equals(said)) {
        notices.accept(object + " has not started: " + Text.oneLine(reason));
        said = reason;
      }
    }
  }

  private void delete(String object) {
    if (!kubectl.attempt("delete", object, "--ignore-not-found", "--wait=false")) {
      notices.accept("Could not delete " + object + "; if it is there, do so with kubectl.");
    }
  }
}
