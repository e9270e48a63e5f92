package jmpi.tests.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Running;

/**
 * A real etcd, API server, controller manager and scheduler on loopback, with the operator
 * installed and running under its own service account. {@link Kubelet} plays the worker nodes.
 */
public final class TestKubernetes implements AutoCloseable {
  /** The operator's JMPI_VOLUME_ROOT, as the worker nodes know it. */
  public static final String VOLUME_ROOT = "/srv/jmpi";

  private static final Path PROGRAMS =
      Path.of(
          System.getenv()
              .getOrDefault("JMPI_KUBERNETES", System.getenv("HOME") + "/.cache/jmpi-kubernetes"),
          "bin");

  private static TestKubernetes shared;
  private static String obstacle;

  private final Path folder = Files.createTempDirectory(Path.of("/tmp"), "jmpi-kube-");
  private final AtomicInteger namespaces = new AtomicInteger();
  private final String server;
  private final Process keeper;
  private final Api api;
  private final Kubelet kubelet;
  private volatile Running operator;

  TestKubernetes() throws IOException {
    List<Integer> ports = freePorts();
    server = "https://127.0.0.1:" + ports.getFirst();
    String token = UUID.randomUUID().toString();
    Files.writeString(folder.resolve("tokens"), token + ",admin,admin,system:masters\n");
    Files.writeString(folder.resolve("accounts.key"), signingKey());
    writeKubeconfig("admin.conf", token);
    keeper = startControlPlane(ports);
    api = new Api(server, token, folder.resolve("certificates/apiserver.crt"));
    String account = Api.path("jmpi-system", "serviceaccounts") + "/jmpi-operator/token";
    writeKubeconfig(
        "operator.conf",
        api.create(account, "spec: {expirationSeconds: 86400}").text("status.token"));
    startOperator();
    kubelet = new Kubelet(api, folder);
    kubelet.makeHostFolder(VOLUME_ROOT);
  }

  /** The one that all tests of this JVM share. Skips the test where it cannot be made. */
  public static synchronized TestKubernetes shared() {
    Product.require(
        Files.exists(PROGRAMS.resolve("kube-apiserver")),
        "Kubernetes in " + PROGRAMS + ", from .ci/setup.d/kubernetes.sh");
    if (shared == null && obstacle == null) {
      try {
        shared = new TestKubernetes();
        Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
      } catch (IOException e) {
        obstacle = e.getMessage();
      }
    }
    Product.require(shared != null, "a control plane and test hosts, and so root: " + obstacle);
    return shared;
  }

  static String script(String name) {
    return Product.root() + "/tests/src/test/resources/jmpi/tests/kubernetes/" + name;
  }

  /** A file of the operator's module. */
  public static Path file(String name) {
    return Product.root().resolve("jmpi-operator").resolve(name);
  }

  private static List<Integer> freePorts() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket api = new ServerSocket(0, 1, loopback);
        ServerSocket etcd = new ServerSocket(0, 1, loopback);
        ServerSocket peer = new ServerSocket(0, 1, loopback)) {
      return List.of(api.getLocalPort(), etcd.getLocalPort(), peer.getLocalPort());
    }
  }

  private static String signingKey() throws IOException {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
      generator.initialize(2048);
      byte[] key = generator.generateKeyPair().getPrivate().getEncoded();
      return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
          .formatted("PRIVATE KEY", Base64.getMimeEncoder().encodeToString(key));
    } catch (NoSuchAlgorithmException e) {
      throw new IOException(e);
    }
  }

  private void writeKubeconfig(String name, String token) throws IOException {
    Files.writeString(
        folder.resolve(name),
        """
        apiVersion: v1
        kind: Config
        clusters: [{name: test, cluster: {server: "%s", certificate-authority: "%s"}}]
        users: [{name: test, user: {token: "%s"}}]
        contexts: [{name: test, context: {cluster: test, user: test}}]
        current-context: test
        """
            .formatted(server, folder.resolve("certificates/apiserver.crt"), token));
  }

  private Process startControlPlane(List<Integer> ports) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            "sh",
            script("control-plane.sh"),
            folder.toString(),
            PROGRAMS.toString(),
            file("deploy/jmpi-operator.yaml").toString());
    ports.forEach(port -> builder.command().add(port.toString()));
    Process process = builder.redirectErrorStream(true).start();
    BufferedReader output = process.inputReader(UTF_8);
    StringBuilder said = new StringBuilder();
    for (String line = output.readLine(); !"ready".equals(line); line = output.readLine()) {
      if (line == null) {
        throw new IOException(said.toString().strip());
      }
      said.append(line).append(' ');
    }
    return process;
  }

  /** The operator's command, with the account of a kubeconfig. */
  Command operatorCommand(Path account) {
    return Product.command(
            Product.java(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            // What the install file's memory limit gives it.
            "-Xmx256m",
            "-jar",
            file("target/operator/jmpi-operator.jar"),
            "--kubeconfig",
            account)
        .env("KUBECONFIG", account)
        .env("JMPI_VOLUME_ROOT", VOLUME_ROOT);
  }

  private void startOperator() throws IOException {
    operator = operatorCommand(folder.resolve("operator.conf")).start();
    Files.writeString(folder.resolve("operator.pid"), Long.toString(operator.handle().pid()));
  }

  /** Kills the operator, does something, and starts it again. */
  synchronized void withoutOperator(Runnable meanwhile) throws IOException {
    operator.close();
    operator.handle().onExit().join();
    try {
      meanwhile.run();
    } finally {
      startOperator();
    }
  }

  String operatorLog() {
    return operator.err();
  }

  Api api() {
    return api;
  }

  Kubelet kubelet() {
    return kubelet;
  }

  /** The administrator's. Give it to every client, so that none looks for another cluster. */
  public Path kubeconfig() {
    return folder.resolve("admin.conf");
  }

  /** The folder of kubectl. */
  public Path programs() {
    return PROGRAMS;
  }

  public Command kubectl(Object... words) {
    return Product.command(
        PROGRAMS.resolve("kubectl"),
        List.of("--kubeconfig", kubeconfig(), "--cache-dir", folder.resolve("cache")),
        List.of(words));
  }

  /** Where the tests see a host path of the worker nodes. */
  public Path hostPath(String path) {
    return kubelet.hostPath(path);
  }

  /** A new namespace, which admits only pods that meet the "restricted" standard. */
  public Namespace namespace() {
    return namespace("test" + namespaces.incrementAndGet());
  }

  Namespace namespace(String name) {
    Map<String, String> labels = Map.of("pod-security.kubernetes.io/enforce", "restricted");
    api.create("/api/v1/namespaces", Map.of("metadata", Map.of("name", name, "labels", labels)));
    Namespace namespace = new Namespace(this, name);
    namespace.await("serviceaccounts", "default", Json::exists);
    return namespace;
  }

  @Override
  public void close() {
    kubelet.stop();
    try {
      keeper.getOutputStream().close();
      keeper.onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
