package jmpi.queue.jobs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.IoErrors;
import jmpi.internal.text.Text;
import jmpi.queue.core.Event;
import jmpi.queue.core.Job;
import jmpi.queue.core.JobSpec;

/** Looks after one run of a job. No method blocks, and the last event that it tells is the end. */
public final class JobRun {
  /** What became of a run while no queue was there, and when. */
  public record Ending(Event event, long millis) {}

  private static final int SAVED = 75;
  private static final int KILLED = 137;
  private static final long SIGNAL_MILLIS = 500;

  /** So long that jmpirun never follows the hostfile by itself, but reads it when asked to grow. */
  private static final String NEVER = "1e9";

  private final int id;
  private final int run;
  private final JobSpec spec;
  private final JobFolder folder;
  private final Surroundings queue;
  private final JobProcess process;
  private final Resizer resizer;
  private final CountDownLatch ended = new CountDownLatch(1);

  public JobRun(Job job, JobFolder folder, Surroundings queue) {
    this.folder = folder;
    this.queue = queue;
    id = job.id();
    run = job.runs();
    spec = job.spec();
    process = new JobProcess(folder, run);
    resizer = new Resizer(id, folder, queue);
  }

  private boolean isResizable() {
    return spec.sizes().min() < spec.sizes().max();
  }

  public void start(Job job) {
    List<String> options = new ArrayList<>(List.of("--hosts-interval", NEVER));
    if (isResizable()) {
      options.addAll(List.of("-np", Integer.toString(job.size())));
    }
    if (spec.limitMillis() > 0) {
      long left = Math.max(1, spec.limitMillis() - job.ran(job.since()));
      options.addAll(List.of("--timeout", Text.plain(left / 1000.0)));
    }
    Map<String, String> variables =
        Map.of(
            "JMPIQ_JOB", Integer.toString(id),
            "JMPI_CHECKPOINT_FALLBACK", folder.checkpoints(job.submitted()).toString());
    Map<String, Integer> slots = job.slots();
    Tasks.start(
        () -> {
          try {
            folder.allow(slots, queue::login);
            watch(Optional.of(process.start(options, variables)));
          } catch (IOException e) {
            complain("cannot start job " + id + ": " + IoErrors.reason(e));
            end(CommandException.BAD_INPUT);
          }
        });
  }

  private void complain(String message) {
    queue.log(message);
    try {
      Files.writeString(folder.stderr(), "jmpiq: " + message + "\n", CREATE, APPEND);
    } catch (IOException ignored) {
      // The log has it.
    }
  }

  /**
   * Takes over a run that an earlier queue started, or says how it ended. One that saved a
   * checkpoint, or left no status, was ended from outside and is to go on.
   */
  public Optional<Ending> adopt() {
    if (!process.processes().isEmpty()) {
      Tasks.start(() -> watch(Optional.empty()));
      return Optional.empty();
    }
    tidy();
    int status = folder.exitStatus(run).orElse(SAVED);
    Event event = status == SAVED ? new Event.Interrupted(id) : new Event.Exited(id, status);
    return Optional.of(new Ending(event, folder.exitFile(run).toFile().lastModified()));
  }

  private void watch(Optional<Process> child) throws InterruptedException {
    Thread resizing = Tasks.start(isResizable() ? resizer::serve : () -> {});
    int seen = child.isPresent() ? child.get().waitFor() : KILLED;
    OptionalInt status = process.await();
    resizing.interrupt();
    resizing.join();
    end(status.orElse(seen));
  }

  private void end(int status) {
    ended.countDown();
    tidy();
    queue.tell(new Event.Exited(id, status));
  }

  private void tidy() {
    try {
      process.removeControlFolder();
    } catch (IOException e) {
      queue.log("cannot remove " + folder.control() + ": " + IoErrors.reason(e));
    }
  }

  public void resize(int size, Map<String, Integer> slots) {
    resizer.request(size, slots);
  }

  /** Sends SIGTERM or SIGKILL until the run has ended, since jmpirun may not have started yet. */
  public void signal(boolean kill) {
    Tasks.start(
        () -> {
          do {
            List<ProcessHandle> processes = process.processes();
            if (ended.getCount() > 0) { // Otherwise they may be the next run's.
              processes.forEach(kill ? ProcessHandle::destroyForcibly : ProcessHandle::destroy);
            }
          } while (!ended.await(SIGNAL_MILLIS, TimeUnit.MILLISECONDS));
        });
  }
}
