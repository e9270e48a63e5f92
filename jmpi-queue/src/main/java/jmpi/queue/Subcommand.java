package jmpi.queue;

import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** One of jmpiq's commands, whose call gives the exit status. */
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
abstract class Subcommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  final void print(List<String> lines) {
    out().println(String.join(System.lineSeparator(), lines));
  }

  final void complain(String message) {
    spec.commandLine().getErr().println("jmpiq: " + message);
  }
}
