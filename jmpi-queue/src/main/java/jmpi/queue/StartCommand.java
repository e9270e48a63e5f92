package jmpi.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import jmpi.queue.core.HostSpec;
import jmpi.queue.daemon.Daemon;
import jmpi.queue.daemon.QueueHosts;
import jmpi.queue.jobs.Detached;
import jmpi.queue.power.PowerFile;
import jmpi.queue.store.QueueFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "start",
    description = "Start the queue, or start it again with the jobs that it has.")
final class StartCommand extends QueueCommand {
  private static final String READY = "the queue runs with ";
  private static final int MAX_PORT = 65_535;

  @Option(
      names = {"--hostfile", "-hostfile"},
      paramLabel = "FILE",
      description =
          "The hosts. Default: the Slurm allocation, the last start's file, or this machine.")
  @Nullable Path hostfile;

  @Option(
      names = "--power-file",
      paramLabel = "FILE",
      description = "The power settings. Default: the last start's.")
  @Nullable Path powerFile;

  @Option(names = "--port", paramLabel = "N", description = "The page's port. Default: a free one.")
  int port;

  @Option(names = "--foreground", description = "Stay attached, and print the log.")
  boolean foreground;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (port < 0 || port > MAX_PORT) {
      throw CommandException.badInput("--port takes 0 to " + MAX_PORT + ", not " + port);
    }
    return foreground ? serve() : detach();
  }

  private int serve() throws IOException, InterruptedException {
    QueueFolder folder = QueueFolder.create(path());
    try (Closeable _ = folder.lock()) {
      boolean again =
          hostfile == null
              && !QueueHosts.isInAllocation()
              && Files.isSymbolicLink(folder.hostfile());
      QueueHosts hosts =
          QueueHosts.find(
              again ? Files.readSymbolicLink(folder.hostfile()) : hostfile, this::complain);
      if (powerFile != null) {
        hosts.settings(powerFile.toString(), PowerFile.text(powerFile));
        link(folder.powerFile(), powerFile);
      }
      if (hostfile != null) {
        link(folder.hostfile(), hostfile);
      }
      int slots = hosts.specs().stream().mapToInt(HostSpec::slots).sum();
      String size = Text.count(slots, "slot") + " on " + Text.count(hosts.specs().size(), "host");
      // The page's address is not printed, since others can often read a batch job's output.
      new Daemon(folder, hosts)
          .run(port, () -> out().println(READY + size + ", in " + folder.path()));
      return 0;
    }
  }

  /** Remembers a file for the next start. One that was in the link's place is kept. */
  private static void link(Path link, Path file) throws IOException {
    if (Files.exists(link) && Files.isSameFile(link, file)) {
      return;
    }
    if (Files.isRegularFile(link, NOFOLLOW_LINKS)) {
      Files.move(link, Path.of(link + ".bak"), REPLACE_EXISTING);
    }
    Files.deleteIfExists(link);
    Files.createSymbolicLink(link, file.toAbsolutePath());
  }

  /** Starts the queue in the background, and passes on what it says until it takes commands. */
  private int detach() throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of(Detached.tool("jmpiq")));
    words.addAll(spec.commandLine().getParent().getParseResult().originalArgs());
    words.add("--foreground");
    Process queue = Detached.command(words).redirectErrorStream(true).start();
    BufferedReader said = queue.inputReader(UTF_8);
    for (String line; (line = said.readLine()) != null; ) {
      if (line.startsWith(READY)) {
        out().println(line);
        return 0;
      }
      if (!line.matches("[0-9]{4}-.*")) { // The log's lines begin with the date.
        spec.commandLine().getErr().println(line);
      }
    }
    return queue.waitFor();
  }
}
