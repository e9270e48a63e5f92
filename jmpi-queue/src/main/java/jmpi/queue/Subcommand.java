package jmpi.queue;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import jmpi.launcher.spi.LaunchException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** One of jmpiq's commands. */
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
abstract class Subcommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  /** Gives the exit status. */
  abstract int run() throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    try {
      return run();
    } catch (LaunchException e) {
      complain(String.valueOf(e.getMessage()));
      return e.status();
    }
  }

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
