package jmpi.internal.bench;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A subcommand, whose {@link #call} returns the exit status. */
public abstract class Subcommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  /** The command as it was called, with its output streams. */
  protected final CommandLine commandLine() {
    return Objects.requireNonNull(spec).commandLine();
  }

  /** Tells the user of progress or trouble, apart from the results on standard output. */
  protected final void tell(String line) {
    commandLine().getErr().println(line);
  }
}
