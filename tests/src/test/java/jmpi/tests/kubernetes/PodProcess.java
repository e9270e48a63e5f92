package jmpi.tests.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.tests.Product;

/** A pod's one container, as a process on a test host of its own. See pod.sh. */
final class PodProcess {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\((\\w+)\\)");
  private static final int MESSAGE_BYTES = 4096;

  private final Json pod;
  private final Json container;
  private final Path folder;
  private final String host;
  private final Process process;
  private Instant killTime;

  /** Starts it. Its address is 10.78.0.NUMBER, and {@code network} names the test hosts. */
  PodProcess(Json pod, Path folder, Volumes volumes, String network, int number, String names)
      throws IOException {
    this.pod = pod;
    this.container = pod.at("spec.containers.0");
    this.folder = folder;
    host = network + "-" + pod.text("metadata.uid").substring(0, 8);
    String hostname = pod.text(pod.has("spec.hostname") ? "spec.hostname" : "metadata.name");
    learn("127.0.0.1 localhost\n" + address(number) + " " + hostname + "\n" + names);
    prepare(volumes);
    List<String> words =
        new ArrayList<>(
            List.of(
                "sh",
                TestKubernetes.script("pod.sh"),
                folder.toString(),
                network + "-switch",
                host,
                Integer.toString(number),
                hostname,
                pod.text("spec.securityContext.runAsUser")
                    + ":"
                    + pod.text("spec.securityContext.runAsGroup"),
                container.text("securityContext.readOnlyRootFilesystem").equals("true")
                    ? "ro"
                    : "rw",
                container.has("workingDir") ? container.text("workingDir") : "/"));
    words.addAll(variablesAndCommand());
    process =
        new ProcessBuilder(words)
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
  }

  static String address(int number) {
    return "10.78.0." + number;
  }

  private void prepare(Volumes volumes) throws IOException {
    Path message = Files.createFile(folder.resolve("message"));
    Files.setAttribute(message, "unix:mode", 0666);
    List<String> mounts = Images.mounts(container.text("image"), folder);
    mounts.add("ro /etc/hosts " + folder.resolve("hosts"));
    mounts.add("rw " + container.text("terminationMessagePath") + " " + message);
    mounts.addAll(volumes.mounts());
    Files.write(folder.resolve("mounts"), mounts);
    Files.write(
        folder.resolve("ipv4-settings"),
        pod.list("spec.securityContext.sysctls").stream()
            .map(each -> each.text("name").replace("net.ipv4.", "") + " " + each.text("value"))
            .toList());
  }

  private List<String> variablesAndCommand() {
    List<String> words = new ArrayList<>(Images.variables(container.text("image")));
    // Every pod has this variable. Here it names the pod itself, where no API server listens.
    words.add("KUBERNETES_SERVICE_HOST=127.0.0.1");
    Map<String, String> variables = new HashMap<>();
    for (Json variable : container.list("env")) {
      String value = expand(variable.text("value"), variables);
      variables.put(variable.text("name"), value);
      words.add(variable.text("name") + "=" + value);
    }
    for (String part : List.of("command", "args")) {
      container.list(part).forEach(word -> words.add(expand(word.text(), variables)));
    }
    return words;
  }

  private static String expand(String word, Map<String, String> variables) {
    return REFERENCE
        .matcher(word)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) == null
                        ? "$"
                        : variables.getOrDefault(found.group(1), found.group())));
  }

  /** Adds lines to its /etc/hosts, which stands in for the DNS. */
  void learn(String names) throws IOException {
    Files.writeString(folder.resolve("hosts"), names, CREATE, APPEND);
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Whether something listens on the port of its readiness probe, if it has one. */
  boolean passesProbe() {
    if (!container.has("readinessProbe")) {
      return true;
    }
    int port = Integer.parseInt(container.text("readinessProbe.tcpSocket.port"));
    Pattern listener = Pattern.compile(":%04X 0+:0000 0A ".formatted(port));
    // Until pod.sh has dropped its rights, a child of it may be in the tests' own network.
    return process
        .children()
        .map(first -> "/proc/" + first.pid())
        .filter(first -> read(Path.of(first, "status")).contains("NoNewPrivs:\t1"))
        .map(first -> read(Path.of(first, "net/tcp")) + read(Path.of(first, "net/tcp6")))
        .anyMatch(sockets -> listener.matcher(sockets).find());
  }

  /** Sends SIGTERM to its first process, and on later calls SIGKILL once its grace has run out. */
  void stop() {
    if (killTime == null) {
      long grace = Long.parseLong(pod.text("spec.terminationGracePeriodSeconds"));
      killTime = Instant.now().plus(Duration.ofSeconds(grace));
      if (runsItsCommand()) {
        process.children().forEach(ProcessHandle::destroy);
      } else {
        kill();
      }
    } else if (Instant.now().isAfter(killTime)) {
      kill();
    }
  }

  /** A first process ignores SIGTERM until it catches it, which would cost all of the grace. */
  private boolean runsItsCommand() {
    return process
        .children()
        .map(first -> read(Path.of("/proc/" + first.pid(), "status")))
        .anyMatch(status -> status.matches("(?s).*SigCgt:\t[0-9a-f]{12}[4-7c-f][0-9a-f]{3}\n.*"));
  }

  void kill() {
    process.destroyForcibly();
  }

  /** How it ended, as a container's status says it. */
  Map<String, Object> ending(boolean outOfMemory) throws IOException {
    byte[] message = Files.readAllBytes(folder.resolve("message"));
    int kept = Math.min(message.length, MESSAGE_BYTES);
    return Map.of(
        "exitCode",
        process.exitValue(),
        "reason",
        outOfMemory ? "OOMKilled" : process.exitValue() == 0 ? "Completed" : "Error",
        "finishedAt",
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        "message",
        new String(message, message.length - kept, kept, UTF_8));
  }

  void removeHost() {
    Product.command("ip", "netns", "delete", host).run();
  }

  static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException gone) {
      return "";
    }
  }
}
