package jmpi.launcher.staging;

import static jmpi.launcher.staging.Conversation.quote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import jmpi.launcher.binding.Topology;
import jmpi.launcher.spi.AgentCommand;
import jmpi.launcher.spi.AgentStarter;
import jmpi.launcher.spi.Container;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.StartedAgent;
import jmpi.launcher.spi.Waits;
import org.jspecify.annotations.Nullable;

/**
 * Starts agents on hosts that need have nothing but a shell. That takes one round trip where a host
 * has Java and sees the same files, two where its cache has copies, and two more for each new copy.
 */
public final class Stager implements AgentStarter {
  private final RemoteShell shells;
  private final Duration hostTimeout;
  private final Waits waits;
  private final @Nullable Containers containers;
  private final TrimmedRuntime runtime = new TrimmedRuntime();
  private final Map<Path, StagedFiles> staged = new HashMap<>();

  /** The shells that have not become agents. */
  private final Map<Host, Conversation> open = new ConcurrentHashMap<>();

  private volatile boolean closed;

  /** The time-out is how long a host may be silent when it has nothing to do but answer. */
  public Stager(
      RemoteShell shells, Duration hostTimeout, Optional<Container> container, Waits waits) {
    this.waits = waits;
    this.shells = shells;
    this.hostTimeout = hostTimeout;
    this.containers = container.map(Containers::new).orElse(null);
  }

  /** Asks a host what it is made of, and keeps the connection for its agent. */
  public Topology topology(Host host) throws InterruptedException {
    try {
      return askTopology(host);
    } finally {
      waits.end(host.name());
    }
  }

  private Topology askTopology(Host host) throws InterruptedException {
    Conversation.Answer answer =
        conversation(host)
            .ask(
                "{ %s; } | tell file; getconf _NPROCESSORS_ONLN | tell processors; say done"
                    .formatted(Topology.LISTING_COMMAND));
    String processors = answer.first("processors");
    return Topology.ofListing(
        answer.all("file"),
        processors.matches("[1-9][0-9]{0,5}") ? Integer.parseInt(processors) : 1);
  }

  @Override
  public StartedAgent start(Host host, AgentCommand command) throws InterruptedException {
    try {
      return startOrHangUp(host, command, conversation(host));
    } finally {
      waits.end(host.name());
    }
  }

  private StartedAgent startOrHangUp(Host host, AgentCommand command, Conversation conversation)
      throws InterruptedException {
    try {
      return start(host, command, conversation);
    } catch (LaunchException | InterruptedException e) {
      conversation.end();
      throw e;
    } finally {
      open.remove(host, conversation); // A job that grows may try this host again.
    }
  }

  private StartedAgent start(Host host, AgentCommand command, Conversation conversation)
      throws InterruptedException {
    List<StagedFiles> needs = needs(command);
    StringBuilder survey =
        new StringBuilder(
            containers == null
                ? "j_jmpi=" + quote(command.home().toString()) + "; "
                : containers.prepare(host));
    for (int i = 0; i < needs.size(); i++) {
      survey.append(presenceTest(needs.get(i))).append(" || lack ").append(i).append("; ");
    }
    Conversation.Answer answer = tryStart(conversation, survey + start(command, needs, Map.of()));
    Map<Path, String> copies = new HashMap<>();
    if (!answer.started()) {
      List<StagedFiles> lacking =
          lacks(answer).stream().map(i -> needs.get(Integer.parseInt(i))).toList();
      if (lacking.contains(runtime) && !answer.first("system").equals(TrimmedRuntime.system())) {
        throw LaunchException.failure(
            "%s: has no Java 25, and this machine's is built for %s, not %s; install Java 25 there"
                .formatted(host.name(), TrimmedRuntime.system(), answer.first("system")));
      }
      for (StagedFiles item : lacking) {
        copies.put(item.origin(), answer.first("cache") + "/" + item.id() + item.entry());
      }
      waits.begin(
          host.name(),
          "to take a copy of " + (lacking.contains(runtime) ? "Java and " : "") + "the program");
      supply(conversation, lacking, command.home(), start(command, needs, copies));
      copies.keySet().retainAll(command.userFiles());
    }
    Process shell = conversation.shell();
    return new StartedAgent(
        containers == null ? shell : containers.adopt(shell), Map.copyOf(copies));
  }

  private static String presenceTest(StagedFiles item) {
    return item instanceof TrimmedRuntime
        ? "find_java " + quote(List.of(item.origin().toString(), TrimmedRuntime.system()))
        : item.sharedTest();
  }

  private Conversation.Answer tryStart(Conversation conversation, String request)
      throws InterruptedException {
    return containers == null ? conversation.ask(request) : conversation.askPatiently(request);
  }

  /** Sends what the cache lacks of these, and then starts the agent. */
  private void supply(Conversation conversation, List<StagedFiles> staged, Path home, String start)
      throws InterruptedException {
    Map<String, StagedFiles> byId = new LinkedHashMap<>();
    StringBuilder check = new StringBuilder();
    for (StagedFiles item : staged) {
      if (byId.put(item.id(), item) == null) {
        String test = "cached %1$s || lack %1$s; ".formatted(item.id());
        // A host's own jmpi, as in a pod, has start-up caches, and a copy has none.
        check.append(
            item.origin().equals(home)
                ? "%s || { j_jmpi=$j_cache/%s; %s}; ".formatted(item.equalTest(), item.id(), test)
                : test);
      }
    }
    Conversation.Answer answer = tryStart(conversation, check + start);
    if (answer.started()) {
      return;
    }
    byId.keySet().retainAll(lacks(answer));
    for (StagedFiles item : byId.values()) {
      send(conversation, item);
    }
    tryStart(conversation, start);
  }

  private static void send(Conversation conversation, StagedFiles item)
      throws InterruptedException {
    StringBuilder unpack = new StringBuilder();
    long bytes = 0;
    for (Piece piece : item.pieces()) {
      unpack.append("unpack ").append(quote(piece.name())).append(' ').append(bytes + 1);
      unpack.append(' ').append(piece.size()).append(piece.executable() ? " 755; " : " 644; ");
      bytes += piece.size();
    }
    if (item instanceof TrimmedRuntime) {
      unpack.append("prepare_java; ");
    }
    conversation.order("receive " + bytes, item.pieces());
    conversation.order(unpack + "keep " + item.id(), List.of());
  }

  private static List<String> lacks(Conversation.Answer answer) {
    return List.of(answer.first("lacks").split(" ", -1));
  }

  /** The request that starts the agent, unless the host has been found to lack something. */
  private String start(AgentCommand command, List<StagedFiles> needs, Map<Path, String> copies) {
    if (containers != null) {
      return containers.start(command, needs, copies);
    }
    String java = copies.get(runtime.origin());
    return (java == null ? "" : "j_java=" + quote(java + "/bin/java") + "; ")
        + "start "
        + quote(AgentCommand.arguments());
  }

  /** The runtime and jmpi, unless an image has them, and the user's files. Hosts share these. */
  private synchronized List<StagedFiles> needs(AgentCommand command) {
    List<StagedFiles> needs = new ArrayList<>();
    if (containers == null) {
      needs.add(runtime);
      needs.add(staged.computeIfAbsent(command.home(), home -> filesAt(home, command)));
    }
    for (Path file : command.userFiles()) {
      needs.add(staged.computeIfAbsent(file, path -> filesAt(path, command)));
    }
    return needs;
  }

  private static StagedFiles filesAt(Path path, AgentCommand command) {
    try {
      if (path.equals(command.home())) {
        return FileSet.ofJmpi(path);
      }
      if (command.verbatim().contains(path) && Files.isDirectory(path)) {
        return new FileTree(path);
      }
      return Files.isDirectory(path) ? new ClassFolder(path) : FileSet.ofUserFile(path);
    } catch (IOException e) {
      throw LaunchException.failure("cannot read " + path + ": " + e);
    }
  }

  private Conversation conversation(Host host) throws InterruptedException {
    Conversation conversation = open.get(host);
    if (conversation == null || !conversation.shell().isAlive()) {
      waits.begin(host.name(), "to accept a login");
      conversation = new Conversation(host, shells.open(host), hostTimeout);
      open.put(host, conversation);
    }
    waits.begin(
        host.name(), containers == null ? "to answer" : "to answer, and start its container");
    if (closed) {
      conversation.end();
      throw new InterruptedException("the job has ended");
    }
    return conversation;
  }

  @Override
  public void close() {
    closed = true;
    open.values().forEach(Conversation::end);
    if (containers != null) {
      containers.awaitRemoval(open.values().stream().map(Conversation::shell).toList());
    }
    shells.close();
  }
}
