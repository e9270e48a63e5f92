package jmpi.launcher.staging;

import static jmpi.launcher.staging.Conversation.quote;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import jmpi.launcher.protocol.RandomWords;
import jmpi.launcher.spi.AgentCommand;
import jmpi.launcher.spi.Container;
import jmpi.launcher.spi.Host;

/** A job's containers, one a host: the request that starts one, and the wait for their removal. */
final class Containers {
  private static final String JAVA = "/opt/java/bin/java";
  private static final String HOME = "/opt/jmpi";
  private static final Duration REMOVAL = Duration.ofSeconds(10);
  private static final int NAME_BYTES = 8;

  private final Container container;
  private final String functions = Conversation.functions("container.sh");
  private final Queue<Process> supervisors = new ConcurrentLinkedQueue<>();
  private final Set<Host> hosts = ConcurrentHashMap.newKeySet();

  Containers(Container container) {
    this.container = container;
  }

  /** The request that ends with the shell if the host has no engine, before anything is copied. */
  String prepare(Host host) {
    hosts.add(host);
    return "eval %s; j_gpus=%s j_has_peers=%s; find_engine %s; "
        .formatted(
            quote(functions),
            container.gpus() ? "yes" : "",
            hosts.size() > 1 ? "yes" : "",
            quote(container.engines()));
  }

  /**
   * The request that starts the agent, unless the host has been found to lack something.
   *
   * @param copies where the host has those of the user's files that it does not share
   */
  String start(AgentCommand command, List<StagedFiles> files, Map<Path, String> copies) {
    List<String> words = new ArrayList<>(List.of("jmpi-" + RandomWords.next(NAME_BYTES)));
    words.add(container.image());
    command.folders().forEach(folder -> words.add("+" + folder));
    files.stream()
        .flatMap(file -> mountsOf(file, command, copies))
        .distinct()
        .forEach(file -> words.add("=" + file));
    words.add("--");
    words.addAll(container.options());
    return "j_script=%s; [ -n \"$j_lacks\" ] || contain %s; start"
        .formatted(quote(script()), quote(words));
  }

  /** The shell stays, since a container's first process must reap orphans and a JVM does not. */
  private static String script() {
    return """
        [ -x %1$s ] && [ -d %2$s/lib ] || {
          echo "the image lacks %1$s or %2$s; build it from jmpi's Containerfile" >&2; exit 1
        }
        %3$s
        echo '%4$sstarted'
        (j_java=%1$s j_jmpi=%2$s; become_agent %5$s)
        exit
        """
        .formatted(
            JAVA,
            HOME,
            Conversation.functions("agent.sh"),
            Conversation.MARK,
            quote(AgentCommand.arguments()));
  }

  /** A copy's whole folder, or else the user's own files that no working folder holds. */
  private static Stream<String> mountsOf(
      StagedFiles item, AgentCommand command, Map<Path, String> copies) {
    String copy = copies.get(item.origin());
    if (copy != null) {
      return Stream.of(copy.substring(0, copy.length() - item.entry().length()));
    }
    List<Path> paths = item instanceof FileSet set ? set.witnesses() : List.of(item.origin());
    return paths.stream()
        .filter(path -> command.folders().stream().noneMatch(path::startsWith))
        .map(Path::toString);
  }

  /** The agent's process. To destroy it only ends its input, so that the engine can clean up. */
  Process adopt(Process supervisor) {
    supervisors.add(supervisor);
    return new RemoteProcess(
        supervisor.getOutputStream(),
        supervisor.getInputStream(),
        supervisor.getErrorStream(),
        supervisor.onExit().thenApply(Process::exitValue),
        supervisor.getOutputStream());
  }

  /**
   * Waits until the containers are gone; a host that takes too long is told to remove its own.
   *
   * @param stopped the shells that may have been starting one
   */
  void awaitRemoval(List<Process> stopped) {
    supervisors.addAll(stopped);
    long deadline = System.nanoTime() + REMOVAL.toNanos();
    try {
      for (Process supervisor : supervisors) {
        if (!supervisor.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
            && !(supervisor instanceof RemoteProcess)) {
          supervisor.toHandle().destroy();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
