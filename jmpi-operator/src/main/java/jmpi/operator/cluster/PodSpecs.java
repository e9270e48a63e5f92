package jmpi.operator.cluster;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Sysctl;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jmpi.operator.api.MpiCluster;
import jmpi.operator.kube.Labels;
import jmpi.operator.kube.Pods;
import org.jspecify.annotations.Nullable;

/**
 * The pods of a cluster, which meet the "restricted" Pod Security Standard with any image. The
 * number of nodes is not in them, so resizing restarts none.
 */
public final class PodSpecs {
  public static final String SHARED_FOLDER = "/nfs";

  static final String HOME = "/var/jmpi";

  private static final String FILES = "/etc/jmpi";
  private static final String GPU = "nvidia.com/gpu";

  /** Enough for a kubelet to pass on a new hostfile, and for a job to move its ranks. */
  private static final long LEAVING_SECONDS = 300;

  private static final int LAUNCHER_MB = 256;
  private static final int FIRST_UNPRIVILEGED_PORT = 1024;

  private final MpiCluster.Spec spec;
  private final Storage storage;
  private final String secret;

  public PodSpecs(MpiCluster cluster, @Nullable Path volumeRoot, String secret) {
    this.spec = cluster.getSpec();
    this.storage = new Storage(cluster, volumeRoot);
    this.secret = secret;
  }

  PodSpec node() {
    Map<String, Quantity> size = new HashMap<>(size(spec.memoryPerNode()));
    String gpus = Objects.requireNonNullElse(spec.nameGPUs(), "");
    boolean isResource = gpus.contains("/");
    if (spec.enableNvidiaGPU()) {
      int count = Objects.requireNonNullElse(spec.numGPUs(), 1);
      size.put(isResource ? gpus : GPU, new Quantity(Integer.toString(count)));
    }
    Container container =
        container("node.sh", List.of(Integer.toString(spec.sshPort())), spec.enableNvidiaGPU())
            .withNewResources()
            .withRequests(size)
            .withLimits(size)
            .endResources()
            .withNewReadinessProbe()
            .withPeriodSeconds(2)
            .withFailureThreshold(15)
            .withNewTcpSocket()
            .withPort(new IntOrString(spec.sshPort()))
            .endTcpSocket()
            .endReadinessProbe()
            .build();
    PodSpecBuilder pod = pod(container).withTerminationGracePeriodSeconds(LEAVING_SECONDS);
    pod.withNewAffinity()
        .withNewPodAntiAffinity()
        .addNewRequiredDuringSchedulingIgnoredDuringExecution()
        .withTopologyKey("kubernetes.io/hostname")
        .withNewLabelSelector()
        .withMatchLabels(nodeLabels(spec.clusterName()))
        .endLabelSelector()
        .endRequiredDuringSchedulingIgnoredDuringExecution()
        .endPodAntiAffinity()
        .endAffinity();
    if (spec.enableNvidiaGPU() && !isResource && !gpus.isEmpty()) {
      pod.addToNodeSelector(GPU + ".product", gpus);
    }
    if (spec.sshPort() < FIRST_UNPRIVILEGED_PORT) {
      pod.editSecurityContext()
          .withSysctls(new Sysctl("net.ipv4.ip_unprivileged_port_start", "" + spec.sshPort()))
          .endSecurityContext();
    }
    return pod.build();
  }

  /** A pod that runs launcher.sh. It asks for little, but may use as much as a node. */
  public PodSpec launcher(List<String> arguments) {
    Container container =
        container("launcher.sh", arguments, false)
            .withNewResources()
            .withRequests(Map.of("cpu", new Quantity("100m"), "memory", megabytes(LAUNCHER_MB)))
            .withLimits(size(Math.max(LAUNCHER_MB, spec.memoryPerNode())))
            .endResources()
            .build();
    return pod(container).withRestartPolicy("Never").build();
  }

  static Map<String, String> nodeLabels(String clusterName) {
    return Map.of(Labels.CLUSTER, clusterName, Labels.ROLE, "node");
  }

  private Map<String, Quantity> size(int memory) {
    return Map.of(
        "cpu", new Quantity(Integer.toString(spec.coresPerNode())), "memory", megabytes(memory));
  }

  private static Quantity megabytes(int count) {
    return new Quantity(count + "Mi");
  }

  private ContainerBuilder container(String script, List<String> arguments, boolean hasGpus) {
    // CUDA's images set this to "all", which hands a pod that asked for none all of its worker's.
    List<EnvVar> hidingGpus =
        hasGpus ? List.of() : List.of(variable("NVIDIA_VISIBLE_DEVICES", "void"));
    return new ContainerBuilder()
        .withName(Pods.CONTAINER)
        .withImage(spec.clusterNodeImage())
        .withCommand("/bin/sh", FILES + "/" + script)
        // The kubelet would expand $(NAME), and halve $$.
        .withArgs(arguments.stream().map(word -> word.replace("$", "$$")).toList())
        .withWorkingDir(SHARED_FOLDER)
        .withEnv(
            variable("HOME", HOME),
            variable("OMPI_MCA_orte_default_hostfile", FILES + "/hostfile"),
            variable("OMPI_MCA_orte_keep_fqdn_hostnames", "true"),
            variable("PRTE_MCA_prte_default_hostfile", FILES + "/hostfile"),
            variable("PRTE_MCA_prte_keep_fqdn_hostnames", "true"),
            variable("HYDRA_HOST_FILE", FILES + "/hostfile.mpich"),
            // MPICH's nodes then call back to the launcher's address; its name is not in the DNS.
            variable("HYDRA_IFACE", "eth0"))
        .addAllToEnv(hidingGpus)
        .withVolumeMounts(
            mount("nfs", SHARED_FOLDER, storage.subPath()),
            // Whole, since the kubelet never refreshes a sub-path, and the hostfile changes.
            mount("files", FILES, null),
            // OpenSSH needs an account, and a foreign image has none for this user.
            mount("files", "/etc/passwd", "passwd"),
            mount("keys", FILES + "-keys", null),
            mount("home", HOME, null),
            mount("tmp", "/tmp", null),
            mount("shm", "/dev/shm", null))
        .withNewSecurityContext()
        .withAllowPrivilegeEscalation(false)
        .withReadOnlyRootFilesystem(true)
        .withNewCapabilities()
        .withDrop("ALL")
        .endCapabilities()
        .endSecurityContext();
  }

  private PodSpecBuilder pod(Container container) {
    PodSpecBuilder pod =
        new PodSpecBuilder()
            .withContainers(container)
            .withVolumes(volumes())
            .withRuntimeClassName(spec.runtimeClassName())
            .withAutomountServiceAccountToken(false)
            .withEnableServiceLinks(false)
            .withNewSecurityContext()
            .withRunAsNonRoot(true)
            .withRunAsUser(spec.user())
            .withRunAsGroup(spec.group())
            .withFsGroup(spec.group())
            .withFsGroupChangePolicy("OnRootMismatch")
            .withNewSeccompProfile()
            .withType("RuntimeDefault")
            .endSeccompProfile()
            .endSecurityContext();
    if (spec.enableNvidiaGPU()) {
      pod.addNewToleration().withKey(GPU).withOperator("Exists").endToleration();
    }
    return pod;
  }

  private List<Volume> volumes() {
    return List.of(
        volume("nfs").withNewPersistentVolumeClaim(storage.claimName(), false).build(),
        volume("files").withNewConfigMap().withName(Parts.name(spec)).endConfigMap().build(),
        volume("keys")
            .withNewSecret()
            .withSecretName(secret)
            .withDefaultMode(0440)
            .endSecret()
            .build(),
        volume("home").withNewEmptyDir().endEmptyDir().build(),
        volume("tmp").withNewEmptyDir().endEmptyDir().build(),
        volume("shm")
            .withNewEmptyDir()
            .withMedium("Memory")
            .withSizeLimit(megabytes(spec.sharedMemoryPerNode()))
            .endEmptyDir()
            .build());
  }

  private static VolumeBuilder volume(String name) {
    return new VolumeBuilder().withName(name);
  }

  private static VolumeMount mount(String volume, String path, @Nullable String subPath) {
    return new VolumeMountBuilder()
        .withName(volume)
        .withMountPath(path)
        .withSubPath(subPath)
        .build();
  }

  private static EnvVar variable(String name, String value) {
    return new EnvVar(name, value, null);
  }
}
