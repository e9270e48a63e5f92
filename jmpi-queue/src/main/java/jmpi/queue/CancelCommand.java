package jmpi.queue;

import java.util.ArrayList;
import java.util.List;
import jmpi.queue.daemon.QueueSocket;
import jmpi.queue.daemon.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "cancel", description = "Remove waiting jobs, and end running ones.")
final class CancelCommand extends QueueCommand {
  @Parameters(paramLabel = "JOB", arity = "1..*", description = "The jobs' numbers.")
  List<Integer> jobs = new ArrayList<>();

  @Override
  public Integer call() {
    String remark = QueueSocket.call(folder(), Request.of(Request.Verb.CANCEL, jobs));
    if (!remark.isEmpty()) {
      complain(remark);
    }
    return 0;
  }
}
