package jmpi.queue;

import java.util.List;
import jmpi.queue.daemon.QueueSocket;
import jmpi.queue.daemon.Request;
import picocli.CommandLine.Command;

@Command(name = "page", description = "Print the address of the queue's page, with its token.")
final class PageCommand extends QueueCommand {
  @Override
  public Integer call() {
    out().println(QueueSocket.call(folder(), Request.of(Request.Verb.PAGE, List.of())));
    return 0;
  }
}
