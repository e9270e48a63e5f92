package jmpi.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;
import jmpi.queue.core.Job;
import jmpi.queue.core.QueueState;
import jmpi.queue.core.Scheduler;
import jmpi.queue.daemon.QueueSocket;
import jmpi.queue.report.Report;
import jmpi.queue.report.Words;
import jmpi.queue.store.Journal;
import jmpi.queue.store.QueueFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "wait",
    description = "Wait for jobs to end, and exit with the status of the first that failed.")
final class WaitCommand extends QueueCommand {
  private static final long POLL_MILLIS = 100;

  @Parameters(paramLabel = "JOB", description = "The jobs' numbers. Default: all.")
  List<Integer> ids = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Give up then, with status 124.")
  @Nullable String timeout;

  @Override
  public Integer call() throws InterruptedException {
    double seconds =
        timeout == null ? Double.POSITIVE_INFINITY : Numbers.real(timeout, "--timeout");
    long began = System.nanoTime();
    QueueFolder folder = folder();
    Journal journal = new Journal(folder.journal());
    QueueState state = journal.state();
    List<Job> named = ids.stream().map(id -> Report.job(state, id)).toList();
    Supplier<List<Job>> awaited = () -> ids.isEmpty() ? state.jobs() : named;
    boolean running = true;
    while (!awaited.get().stream().allMatch(job -> job.hasEnded() || state.isTooLarge(job))) {
      if (!running) {
        throw QueueSocket.notRunning(folder);
      }
      if ((System.nanoTime() - began) / 1e9 >= seconds) {
        complain("the jobs have not ended within " + timeout + " s");
        return Scheduler.TIMED_OUT;
      }
      Thread.sleep(POLL_MILLIS);
      running = QueueSocket.isRunning(folder);
      journal.catchUp();
    }
    int status = complainOfTooLarge(state, awaited.get()) ? CommandException.FAILED : 0;
    List<Job> failed =
        awaited.get().stream()
            .filter(job -> job.hasEnded() && job.state() != Job.State.DONE)
            .toList();
    for (Job job : failed) {
      String output = job.runs() == 0 ? "" : "; see jmpiq output " + job.id();
      complain(
          "job "
              + job.id()
              + ": "
              + Words.of(job.state())
              + ", status "
              + job.status().orElseThrow()
              + output);
    }
    return failed.isEmpty() ? status : failed.getFirst().status().orElseThrow();
  }
}
