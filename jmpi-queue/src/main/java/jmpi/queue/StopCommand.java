package jmpi.queue;

import java.io.IOException;
import java.util.List;
import jmpi.queue.daemon.QueueSocket;
import jmpi.queue.daemon.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "stop",
    description = "Stop the queue once its running jobs have ended. Waiting jobs are kept.")
final class StopCommand extends QueueCommand {
  @Option(
      names = "--now",
      description =
          "End running jobs, with a checkpoint if they can. They go on at the next start.")
  boolean now;

  @Override
  public Integer call() throws IOException {
    Request request = Request.of(now ? Request.Verb.STOP_NOW : Request.Verb.STOP, List.of());
    String running = QueueSocket.call(folder(), request);
    if (!running.isEmpty() && !now) {
      complain("waiting for these jobs to end, which jmpiq stop --now would cut short: " + running);
    }
    folder().awaitUnlocked();
    return 0;
  }
}
