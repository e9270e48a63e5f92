package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Running;

/**
 * A real Slurm on the test hosts: the controller on head, and nodes n1 to n3 with two CPUs and two
 * dummy GPUs each. Closing it cancels what jobs are left, and checks that none leaves a process.
 */
public final class SlurmCluster implements AutoCloseable {
  public static final List<String> NODES = List.of("n1", "n2", "n3");

  private final TestHosts hosts;
  private final Path folder;
  private final List<Running> services = new ArrayList<>();
  private final Map<String, Running> nodes = new HashMap<>();

  private SlurmCluster(TestHosts hosts) {
    List.of("munged", "slurmctld", "slurmd", "srun").forEach(Product::requireCommand);
    this.hosts = hosts;
    try {
      folder = Files.createTempDirectory(hosts.folder(), "slurm");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns once every node is idle. The settings are further lines for slurm.conf. */
  public static SlurmCluster start(TestHosts hosts, String... settings) {
    return start(hosts, List.of(settings), _ -> {});
  }

  /** The preparation may change the configuration and start services, before the controller. */
  static SlurmCluster start(TestHosts hosts, Consumer<SlurmCluster> preparation) {
    return start(hosts, List.of(), preparation);
  }

  private static SlurmCluster start(
      TestHosts hosts, List<String> settings, Consumer<SlurmCluster> preparation) {
    SlurmCluster slurm = new SlurmCluster(hosts);
    try {
      slurm.boot(settings, preparation);
      return slurm;
    } catch (RuntimeException | AssertionError e) {
      slurm.stopDaemons();
      throw e;
    }
  }

  private void boot(List<String> settings, Consumer<SlurmCluster> preparation) {
    hosts.on("head", "sh", TestHosts.script("slurm.sh"), folder, settings).run().succeeded();
    List<String> munged = new ArrayList<>(List.of("munged", "--foreground", "--force"));
    munged.add("--socket=" + folder + "/munge.socket");
    for (String kind : List.of("key", "pid", "seed")) {
      munged.add("--%s-file=%s/munge.%1$s".formatted(kind, folder));
    }
    serve(munged).until(() -> Files.exists(folder.resolve("munge.socket")), "its socket");
    preparation.accept(this);
    Running controller = serve("slurmctld", "-D");
    controller.until(() -> on("head", "scontrol", "ping").run().out().contains("UP"), "its port");
    NODES.forEach(this::startNode);
    controller.until(() -> Set.copyOf(nodeStates()).equals(Set.of("idle")), "three idle nodes");
  }

  /** Starts a daemon on head, which is stopped with the others. */
  Running serve(Object... words) {
    services.add(on("head", words).start());
    return services.getLast();
  }

  private List<String> nodeStates() {
    return on("head", "sinfo", "--noheader", "--Node", "--format=%T").run().lines();
  }

  /** The folder of slurm.conf, which all hosts see. */
  public Path folder() {
    return folder;
  }

  /** A command on a host, in which Slurm's own commands reach this cluster. */
  public Command on(String host, Object... words) {
    return hosts.on(host, words).env("SLURM_CONF", folder.resolve("slurm.conf"));
  }

  /** A command on head as user1 or user2, who have a copy of jmpi on their PATH. */
  Command as(String user, Object... words) {
    // They may be unable to enter the checkout.
    if (!Files.exists(usersJmpi())) {
      Product.command("cp", "-a", Product.home(), usersJmpi()).run().succeeded();
    }
    return on(
            "head", "setpriv", "--reuid", user, "--regid=nogroup", "--clear-groups", List.of(words))
        .env("PATH", usersJmpi().resolve("bin") + ":/usr/bin:/usr/sbin")
        .env("HOME", folder);
  }

  Path usersJmpi() {
    return folder.resolve("jmpi");
  }

  /** Submits a batch job with these arguments of sbatch's, and gives its id. */
  public String submit(Object... words) {
    Command sbatch =
        on("head", "sbatch", "--parsable", "--output", folder.resolve("%j.out"), List.of(words));
    return sbatch.run().succeeded().out().strip();
  }

  /** What a batch job has printed so far, without jmpirun's lines about a slow start. */
  public String output(String job) {
    Path file = folder.resolve(job + ".out");
    return Files.exists(file)
        ? TestHosts.read(file).replaceAll("(?m)^jmpirun: waiting for .*\n", "")
        : "";
  }

  /** A command that prints a batch job's output as it comes. */
  public Running follow(String job) {
    return Product.command("tail", "-F", "-s", 0.05, "-n", "+1", folder.resolve(job + ".out"))
        .start();
  }

  /** Waits until a batch job has printed a text, and gives all of its output. */
  public String awaitOutput(String job, String text) {
    TestHosts.eventually(() -> output(job).contains(text));
    assertThat(output(job)).contains(text);
    return output(job);
  }

  /** Starts a node's daemon, as switching the node on would. */
  public void startNode(String node) {
    nodes.computeIfAbsent(node, _ -> on(node, "slurmd", "-D").start());
  }

  /** Stops the daemon of a node that runs no job. */
  public void stopNode(String node) {
    stop(nodes.remove(node));
  }

  /** Cancels every job, and waits until the nodes have finished with them. */
  public void cancelJobs() {
    List<String> jobs = jobs();
    if (!jobs.isEmpty()) {
      on("head", "scancel", jobs).run(); // It fails for a job that has ended meanwhile.
    }
    TestHosts.eventually(() -> jobs().isEmpty() && stepDaemons().isEmpty());
    assertThat(jobs()).as("jobs in the queue").isEmpty();
    assertThat(stepDaemons()).as("step daemons").isEmpty();
  }

  /** Those that are completing too. */
  private List<String> jobs() {
    return on("head", "squeue", "--noheader", "--format=%A").run().succeeded().lines();
  }

  private List<ProcessHandle> stepDaemons() {
    return NODES.stream()
        .flatMap(node -> hosts.processes(node).stream())
        .filter(process -> process.info().command().orElse("").endsWith("slurmstepd"))
        .toList();
  }

  /** A step daemon would wait for ever to report to a controller that was stopped before it. */
  @Override
  public void close() {
    try {
      for (Running service : services) {
        assertThat(service.handle().isAlive()).as(service::err).isTrue();
      }
      cancelJobs();
    } finally {
      stopDaemons();
    }
  }

  private void stopDaemons() {
    nodes.values().forEach(SlurmCluster::stop);
    services.reversed().forEach(SlurmCluster::stop);
    // Only a test that has failed leaves any, and later tests share these hosts.
    for (ProcessHandle step : stepDaemons()) {
      step.descendants().forEach(ProcessHandle::destroyForcibly);
      step.destroyForcibly();
    }
  }

  private static void stop(Running daemon) {
    daemon.close();
    daemon.handle().onExit().join();
  }
}
