package jmpi.queue.jobs;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import jmpi.queue.store.QueueFolder;

/**
 * One run of a job: jmpirun, under a shell that writes down its exit status. Neither needs the
 * queue, so they go on if it dies. A later queue knows them by the job's hostfile in their
 * arguments, which unlike a process id is never used again.
 */
final class JobProcess {
  /** The trap lets the shell outlast a signal that jmpirun gets too. */
  private static final String WAITER =
      "trap : HUP INT TERM; \"$@\"; status=$?; echo $status >\"$0\"; exit $status";

  /** The variables that describe an allocation, which must be the queue's own. */
  private static final Pattern OF_SCHEDULER =
      Pattern.compile("(SLURMD?|PBS|SGE|PE)_.*|JOB_ID|NSLOTS|NHOSTS");

  private static final long POLL_MILLIS = 100;

  private final JobFolder folder;
  private final int run;
  private final String mark;

  JobProcess(JobFolder folder, int run) {
    this.folder = folder;
    this.run = run;
    mark = "--hostfile=" + folder.hostfile();
  }

  /** The options and variables are the queue's, and take precedence over the job's. */
  Process start(List<String> options, Map<String, String> variables) throws IOException {
    Launch launch = folder.launch();
    if (!Files.isDirectory(Path.of(launch.folder()))) {
      throw new IOException("its working folder, " + launch.folder() + ", is gone");
    }
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", WAITER));
    words.addAll(List.of(folder.exitFile(run).toString(), Detached.tool("jmpirun"), mark));
    words.addAll(launch.options());
    words.addAll(options);
    words.addAll(launch.rest());
    ProcessBuilder builder =
        Detached.command(words)
            .directory(Path.of(launch.folder()).toFile())
            .redirectOutput(Redirect.appendTo(folder.stdout().toFile()))
            .redirectError(Redirect.appendTo(folder.stderr().toFile()));
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(OF_SCHEDULER.asMatchPredicate().negate());
    launch.environment().entrySet().stream()
        .filter(variable -> !OF_SCHEDULER.matcher(variable.getKey()).matches())
        .forEach(variable -> environment.put(variable.getKey(), variable.getValue()));
    environment.putAll(variables);
    removeControlFolder();
    Path control = Files.createTempDirectory("jmpiq-");
    Files.createSymbolicLink(folder.control(), control);
    environment.put("JMPI_JOBS_DIR", control.toString());
    return builder.start();
  }

  List<ProcessHandle> processes() {
    var user = ProcessHandle.current().info().user();
    return ProcessHandle.allProcesses()
        .filter(process -> isOfThisJob(process) && process.info().user().equals(user))
        .toList();
  }

  private boolean isOfThisJob(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains(" " + mark + " ");
  }

  /** Waits until no process of the run is left, and gives its exit status if that is known. */
  OptionalInt await() throws InterruptedException {
    // The status is written when jmpirun has ended; without one, only the shell may have.
    while (folder.exitStatus(run).isEmpty()) {
      List<ProcessHandle> processes = processes();
      if (processes.isEmpty()) {
        break;
      }
      while (processes.stream().anyMatch(this::isOfThisJob)) {
        Thread.sleep(POLL_MILLIS);
      }
    }
    return folder.exitStatus(run);
  }

  void removeControlFolder() throws IOException {
    if (Files.isDirectory(folder.control()) && QueueFolder.isPrivate(folder.control())) {
      JobFolder.removeTree(Files.readSymbolicLink(folder.control()));
    }
    Files.deleteIfExists(folder.control());
  }
}
