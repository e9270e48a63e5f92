package jmpi.queue;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.queue.jobs.JobFolder;
import jmpi.queue.report.Report;
import jmpi.queue.store.Journal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "output", description = "Print a job's standard output and error so far.")
final class OutputCommand extends QueueCommand {
  @Parameters(paramLabel = "JOB", description = "The job's number.")
  int id;

  @Override
  public Integer call() throws IOException {
    Report.job(new Journal(folder().journal()).state(), id);
    JobFolder job = new JobFolder(folder().job(id));
    copy(job.stdout(), System.out);
    copy(job.stderr(), System.err);
    return 0;
  }

  /** As bytes, since a job's output need not be text. */
  private static void copy(Path file, PrintStream to) throws IOException {
    if (Files.exists(file)) {
      Files.copy(file, to);
      to.flush();
    }
  }
}
