package jmpi.operator;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.Operator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import jmpi.operator.api.MpiCluster;
import jmpi.operator.cluster.ClusterReconciler;
import jmpi.operator.job.JobReconciler;
import jmpi.operator.kube.Statuses;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The operator's command. All that it knows is in the API server, so it may be killed any time. */
@Command(name = "jmpi-operator", description = "Runs MpiClusters and MpiJobs in all namespaces.")
public final class JmpiOperator implements Callable<Integer> {
  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      description = "How to reach Kubernetes (default: as kubectl does, or as a pod).")
  private @Nullable Path kubeconfig;

  @Option(
      names = "--volume-root",
      paramLabel = "FOLDER",
      defaultValue = "${env:JMPI_VOLUME_ROOT:-}",
      description = "Allow host paths under this folder (default: JMPI_VOLUME_ROOT, or none).")
  private String volumeRoot = "";

  @Option(names = "--help", usageHelp = true, description = "Print this.")
  boolean help;

  private JmpiOperator() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new JmpiOperator())
            .setExecutionExceptionHandler((failure, _, _) -> fail(1, causes(failure)))
            .execute(args));
  }

  @Override
  public Integer call() throws InterruptedException {
    Path root = volumeRoot.isEmpty() ? null : Path.of(volumeRoot).normalize();
    if (root != null && (!root.isAbsolute() || root.getNameCount() == 0)) {
      return fail(2, "the volume root must be an absolute path other than /, not " + volumeRoot);
    }
    if (kubeconfig != null && !Files.isRegularFile(kubeconfig)) {
      return fail(2, "there is no file " + kubeconfig);
    }
    Config config =
        kubeconfig == null
            ? Config.autoConfigure(null)
            : Config.fromKubeconfig(kubeconfig.toFile());
    // The client would turn to a default address, which may be another cluster's.
    if (kubeconfig != null && config.getCurrentContext() == null) {
      return fail(2, kubeconfig + " has no current context");
    }
    KubernetesClient client = new KubernetesClientBuilder().withConfig(config).build();
    try {
      // The SDK would say the same in pages of stack traces.
      client.resources(MpiCluster.class).inAnyNamespace().list();
    } catch (KubernetesClientException e) {
      String why = e.getStatus() == null ? causes(e) : Statuses.refusal(e);
      return fail(1, "cannot list MpiClusters at " + client.getMasterUrl() + ": " + why);
    }
    Operator operator = new Operator(settings -> settings.withKubernetesClient(client));
    operator.register(new ClusterReconciler(client, root));
    operator.register(new JobReconciler(client, root));
    operator.start();
    LoggerFactory.getLogger(JmpiOperator.class).info("watching {}", client.getMasterUrl());
    Thread.currentThread().join();
    return 0;
  }

  private static String causes(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure.toString() : causes(cause);
  }

  private static int fail(int status, String message) {
    System.err.println("jmpi-operator: " + message);
    return status;
  }
}
