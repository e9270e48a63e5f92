package jmpi.tests.kubernetes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import jmpi.tests.Command;

/** A test's namespace. Kinds are named by their plurals. Closing it ends its jobs and clusters. */
public record Namespace(TestKubernetes kubernetes, String name) implements AutoCloseable {
  public Command kubectl(Object... words) {
    return kubernetes.kubectl("--namespace", name, List.of(words));
  }

  /** The spec of a cluster of one-core nodes, with some fields changed. */
  Map<String, Object> clusterSpec(String cluster, Map<String, Object> changes) {
    Map<String, Object> spec = new HashMap<>();
    spec.put("clusterName", cluster);
    spec.put("clusterNodeImage", Images.JMPI);
    spec.put("clusterNodesCount", 1);
    spec.put("coresPerNode", 1);
    spec.put("memoryPerNode", 1024);
    spec.put("localVolumePath", TestKubernetes.VOLUME_ROOT + "/" + name + "/" + cluster);
    spec.put("localVolumeCapacity", 1);
    spec.putAll(changes);
    return spec;
  }

  /** Makes a cluster of one node with one core and jmpi, unless the changes say otherwise. */
  public void cluster(String cluster, Map<String, Object> changes) {
    create("MpiCluster", cluster, clusterSpec(cluster, changes));
  }

  /** Where the tests see the /nfs of a cluster that {@link #cluster} has made. */
  public Path nfs(String cluster) {
    return kubernetes.hostPath(TestKubernetes.VOLUME_ROOT + "/" + name + "/" + cluster);
  }

  void awaitFile(String cluster, String file) {
    await(() -> list("mpijobs"), _ -> Files.exists(nfs(cluster).resolve(file)));
  }

  void touch(String cluster, String file) {
    try {
      Files.createFile(nfs(cluster).resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void job(String job, String cluster, String command) {
    create("MpiJob", job, Map.of("jobName", job, "clusterName", cluster, "command", command));
  }

  void create(String kind, String object, Map<String, Object> spec) {
    kubernetes
        .api()
        .create(
            Api.path(name, kind.equals("MpiJob") ? "mpijobs" : "mpiclusters"),
            Map.of(
                "apiVersion",
                "jmpi.alt/v1",
                "kind",
                kind,
                "metadata",
                Map.of("name", object),
                "spec",
                spec));
  }

  public Json get(String kind, String object) {
    return kubernetes.api().get(Api.path(name, kind) + "/" + object);
  }

  public List<Json> list(String kind) {
    return kubernetes.api().get(Api.path(name, kind)).list("items");
  }

  void patch(String kind, String object, Object changes) {
    kubernetes.api().patch(Api.path(name, kind) + "/" + object, changes);
  }

  /** With all that it owns, as kubectl does. */
  void delete(String kind, String object) {
    String path = Api.path(name, kind) + (object.isEmpty() ? "" : "/" + object);
    kubernetes.api().delete(path, Map.of("propagationPolicy", "Background"));
  }

  public Json await(String kind, String object, Predicate<Json> condition) {
    return await(() -> get(kind, object), condition);
  }

  /** Looks until it sees what is wanted, or fails with what it saw last and the operator's log. */
  <T> T await(Supplier<T> look, Predicate<T> wanted) {
    long deadline = System.nanoTime() + Duration.ofSeconds(100).toNanos();
    T seen = look.get();
    while (!wanted.test(seen)) {
      if (System.nanoTime() - deadline > 0) {
        Object shown = seen instanceof Json json && json.has("status") ? json.at("status") : seen;
        throw new AssertionError("still " + shown + "\n" + kubernetes.operatorLog());
      }
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      seen = look.get();
    }
    return seen;
  }

  /** Waits until a cluster is ready as it is specified now. */
  public Json awaitReady(String cluster) {
    return await(
        "mpiclusters",
        cluster,
        seen ->
            seen.text("status.phase").equals("Ready")
                && seen.text("status.observedGeneration").equals(seen.text("metadata.generation")));
  }

  /** Waits for a job's end, and gives its status. */
  public Json awaitEnd(String job) {
    return await("mpijobs", job, seen -> seen.has("status.result")).at("status");
  }

  @Override
  public void close() {
    delete("mpijobs", "");
    delete("mpiclusters", "");
  }
}
