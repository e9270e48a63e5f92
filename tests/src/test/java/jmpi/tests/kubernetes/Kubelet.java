package jmpi.tests.kubernetes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Plays the kubelets of three worker nodes, and the DNS: it runs each scheduled pod's command, with
 * its mounts, variables and user, and reports its status. It sets no limits on cores or memory,
 * enforces no network policy, and restarts no container.
 */
final class Kubelet {
  static final int WORKERS = 3;

  /** That of the first worker, which has two. */
  static final String GPU = "NVIDIA-A100";

  private final Api api;
  private final Path folder;
  private final Map<String, Slot> slots = new HashMap<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final StringBuilder names = new StringBuilder();
  private final Map<String, Fault> faults = new ConcurrentHashMap<>();
  private final Thread thread;
  private volatile boolean stopped;

  /** What may befall a pod on a real worker node. scripts/test-vm has the first two for real. */
  enum Fault {
    /** All its processes are killed, as cgroup v2 has it. */
    OUT_OF_MEMORY,
    /** It stays in ContainerCreating, and only an Event says why. */
    NO_MOUNT,
    /** Its worker dies, so its status never changes again. */
    DEAD_WORKER,
    /** It finds no node's name until the fault is over. */
    NO_NAMES
  }

  /** What is known of one pod. */
  private static final class Slot {
    Volumes volumes;
    PodProcess process;
    boolean ended;
    boolean lacksNames;
    Map<String, Object> ending;
    Map<String, Object> reported;
  }

  Kubelet(Api api, Path folder) {
    this.api = api;
    this.folder = folder;
    for (int number = 1; number <= WORKERS; number++) {
      addWorker(api, number);
    }
    thread = Thread.ofPlatform().daemon().start(this::run);
  }

  static void addWorker(Api api, int number) {
    api.create(
        "/api/v1/nodes",
        """
          metadata:
            name: worker%1$d
            labels: {kubernetes.io/hostname: worker%1$d, nvidia.com/gpu.product: %2$s}
          status:
            capacity: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: %3$d}
          """
            .formatted(number, number == 1 ? GPU : "none", number == 1 ? 2 : 0));
  }

  Path hostPath(String path) {
    return Path.of(folder + "/host" + path);
  }

  /** Makes a folder that all worker nodes share, and anybody may write in. */
  void makeHostFolder(String path) throws IOException {
    Files.setAttribute(Files.createDirectories(hostPath(path)), "unix:mode", 0777);
  }

  /** Inflicts a fault on the pods of a node or of a jobName, or with null ends it. */
  void inflict(Namespace space, String name, Fault fault) {
    faults.compute(space.name() + "/" + name, (_, _) -> fault);
  }

  private Fault faultOf(Json pod) {
    String name =
        pod.map("metadata.labels").getOrDefault("jmpi.alt/job", pod.text("metadata.name"));
    return faults.get(pod.text("metadata.namespace") + "/" + name);
  }

  /** What kubectl logs would print. */
  String log(Json pod) {
    return PodProcess.read(folderOf(pod).resolve("log"));
  }

  private Path folderOf(Json pod) {
    return folder.resolve("pods/" + pod.text("metadata.uid"));
  }

  private void run() {
    while (!stopped) {
      try {
        List<Json> pods = api.get("/api/v1/pods?fieldSelector=spec.nodeName!=").list("items");
        for (Json pod : pods) {
          look(pod, slots.computeIfAbsent(pod.text("metadata.uid"), _ -> new Slot()));
        }
      } catch (IOException | RuntimeException e) {
        System.err.println("the tests' kubelet will try again after: " + e);
      }
      boolean busy = slots.values().stream().anyMatch(slot -> slot.process != null && !slot.ended);
      LockSupport.parkNanos(Duration.ofMillis(busy ? 150 : 300).toNanos());
    }
  }

  private void look(Json pod, Slot slot) throws IOException {
    String path =
        Api.path(pod.text("metadata.namespace"), "pods") + "/" + pod.text("metadata.name");
    boolean deleted = pod.has("metadata.deletionTimestamp");
    if (faultOf(pod) == Fault.DEAD_WORKER && slot.process != null) {
      slot.process.kill();
      slot.ended = true;
      return;
    }
    if (!slot.ended) {
      Map<String, Object> status =
          slot.process != null
              ? follow(pod, slot, deleted)
              : deleted ? Map.of("phase", "Failed") : start(pod, slot);
      if (!status.equals(slot.reported)) {
        api.patch(path + "/status", Map.of("status", status));
        slot.reported = status;
      }
      if (List.of("Succeeded", "Failed").contains(status.get("phase"))) {
        slot.ended = true;
      }
    }
    if (deleted && slot.ended && !pod.text("metadata.deletionGracePeriodSeconds").equals("0")) {
      Map<String, String> same = Map.of("uid", pod.text("metadata.uid"));
      api.delete(path, Map.of("gracePeriodSeconds", 0, "preconditions", same));
    }
  }

  private Map<String, Object> start(Json pod, Slot slot) throws IOException {
    String image = pod.text("spec.containers.0.image");
    if (!Images.exists(image)) {
      return status(pod, "Pending", false, waiting("ErrImagePull", "there is no image " + image));
    }
    if (faultOf(pod) == Fault.NO_MOUNT) {
      if (slot.reported == null) {
        warn(pod, "FailedMount", "hostPath type check failed");
      }
      return status(pod, "Pending", false, waiting("ContainerCreating", ""));
    }
    Path own = Files.createDirectories(folderOf(pod));
    if (slot.volumes == null) {
      slot.volumes = new Volumes(api, pod, own, hostPath(""));
    }
    if (slot.volumes.refresh()) {
      String network = folder.getFileName().toString();
      int number = register(pod);
      slot.lacksNames = faultOf(pod) == Fault.NO_NAMES;
      String known = slot.lacksNames ? "" : names.toString();
      slot.process = new PodProcess(pod, own, slot.volumes, network, number, known);
    }
    return status(pod, "Pending", false, waiting("ContainerCreating", ""));
  }

  private void warn(Json pod, String reason, String message) {
    String namespace = pod.text("metadata.namespace");
    api.create(
        Api.path(namespace, "events"),
        """
        metadata: {generateName: kubelet-}
        involvedObject: {kind: Pod, namespace: %s, uid: "%s"}
        type: Warning
        reason: %s
        message: %s
        """
            .formatted(namespace, pod.text("metadata.uid"), reason, message));
  }

  /** Gives a pod its address, and tells all its name if a headless service gives it one. */
  private int register(Json pod) throws IOException {
    String namespace = pod.text("metadata.namespace");
    String subdomain = pod.text("spec.subdomain");
    int number =
        numbers.computeIfAbsent(
            namespace + "/" + pod.text("metadata.name"), _ -> numbers.size() + 1);
    Json service =
        subdomain.isEmpty()
            ? Json.NONE
            : api.get(Api.path(namespace, "services") + "/" + subdomain);
    if (service.text("spec.clusterIP").equals("None")
        && pod.map("metadata.labels")
            .entrySet()
            .containsAll(service.map("spec.selector").entrySet())) {
      String line =
          "%s %s.%s.%s.svc\n"
              .formatted(
                  PodProcess.address(number), pod.text("spec.hostname"), subdomain, namespace);
      names.append(line);
      for (Slot other : slots.values()) {
        if (other.process != null && !other.ended) {
          other.process.learn(line);
        }
      }
    }
    return number;
  }

  private Map<String, Object> follow(Json pod, Slot slot, boolean deleted) throws IOException {
    Fault fault = faultOf(pod);
    if (slot.process.isAlive()) {
      if (fault == Fault.OUT_OF_MEMORY) {
        slot.process.kill();
      } else if (deleted) {
        slot.process.stop();
      }
      if (slot.lacksNames && fault == null) {
        slot.process.learn(names.toString());
        slot.lacksNames = false;
      }
      slot.volumes.refresh();
      return status(pod, "Running", slot.process.passesProbe(), Map.of("running", Map.of()));
    }
    if (slot.ending == null) {
      slot.process.removeHost();
      slot.ending = slot.process.ending(fault == Fault.OUT_OF_MEMORY);
    }
    // A container that is to be started again stays so until then, which here is for good.
    boolean restarts = pod.text("spec.restartPolicy").equals("Always") && !deleted;
    String phase =
        restarts ? "Running" : slot.ending.get("exitCode").equals(0) ? "Succeeded" : "Failed";
    return status(pod, phase, false, Map.of("terminated", slot.ending));
  }

  private static Map<String, Object> waiting(String reason, String message) {
    return Map.of("waiting", Map.of("reason", reason, "message", message));
  }

  private static Map<String, Object> status(
      Json pod, String phase, boolean ready, Map<String, Object> state) {
    Map<String, Object> container =
        Map.of(
            "name",
            pod.text("spec.containers.0.name"),
            "image",
            pod.text("spec.containers.0.image"),
            "ready",
            ready,
            "state",
            state);
    return Map.of(
        "phase", phase,
        "conditions", List.of(Map.of("type", "Ready", "status", ready ? "True" : "False")),
        "containerStatuses", List.of(container));
  }

  /** Starts no more pods. control-plane.sh ends those that run. */
  void stop() {
    stopped = true;
    try {
      thread.join(Duration.ofSeconds(10));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
