package jmpi.launcher.scheduler;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hostfile.Hostfile;

/**
 * What Kubeflow's MPI Operator tells its launcher pod, in the variables of whichever MPI the job is
 * declared for. Its workers run sshd.
 */
public final class Kubeflow {
  private static final Duration WAIT = Duration.ofMinutes(2);

  private Kubeflow() {}

  /** The hostfile that the operator provides. */
  public static Optional<Path> hostfile(Map<String, String> environment) {
    return first(
            environment,
            "OMPI_MCA_orte_default_hostfile",
            "PRTE_MCA_prte_default_hostfile",
            "I_MPI_HYDRA_HOST_FILE",
            "HYDRA_HOST_FILE")
        .map(Path::of);
  }

  /** That file's hosts. Some versions of the operator state the slots in a variable instead. */
  public static List<HostEntry> hosts(Path file, Map<String, String> environment) {
    Optional<Integer> slots =
        first(environment, "OMPI_MCA_orte_set_default_slots", "I_MPI_PERHOST")
            .filter(text -> text.matches("[0-9]{1,6}"))
            .map(Integer::valueOf);
    return Hostfile.read(file).stream()
        .map(host -> host.slots().isEmpty() ? slots.map(host::withSlots).orElse(host) : host)
        .toList();
  }

  /** How long to keep trying a host: the launcher pod may start before the workers have names. */
  public static Duration waitForWorkers(Map<String, String> environment) {
    boolean inPod = first(environment, "K_MPI_JOB_ROLE", "KUBERNETES_SERVICE_HOST").isPresent();
    return inPod && hostfile(environment).isPresent() ? WAIT : Duration.ZERO;
  }

  private static Optional<String> first(Map<String, String> environment, String... names) {
    return Stream.of(names)
        .map(name -> environment.getOrDefault(name, ""))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
