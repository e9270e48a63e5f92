package jmpi.miniapps.common;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.internal.text.Arguments;
import jmpi.internal.text.CommandException;

/**
 * The frame around a miniapp: it handles {@code --help} and {@code --json}, and turns a {@link
 * CommandException} into one message and an exit status.
 *
 * @param name the program's name, as {@code jmpirun} knows it
 * @param usage what {@code --help} prints, before the options that all miniapps have
 * @param program what each rank does
 */
public record Miniapp(String name, String usage, Function<Run, Results> program) {
  private static final String STANDARD_OUTPUT = "-";
  private static final String SHARED_USAGE =
      """
        --json FILE               write the results as one JSON object; "-" prints it
        --warm-up                 first run untimed and silently, until the JIT has finished
        --help                    print this text
      """;

  record Ending(boolean firstRank, int status, Map<String, Number> figures) {}

  /** A miniapp that warms up by running its whole program, cut short at {@link Run#endStep}. */
  public static Miniapp repeatable(String name, String usage, Function<Run, Results> program) {
    return new Miniapp(
        name,
        usage,
        run -> {
          run.warmUp(
              silent -> {
                var _ = program.apply(silent);
              });
          return program.apply(run);
        });
  }

  /** Runs this process as one rank, and returns only on success. */
  public void launch(String[] arguments) {
    int status;
    try (Mpi mpi = Mpi.init()) {
      status = runRank(mpi.world(), Path.of(""), arguments, System.out, System.err).status();
    }
    if (status != 0) {
      System.exit(status);
    }
  }

  Ending runRank(
      Communicator world, Path folder, String[] words, PrintStream out, PrintStream err) {
    Arguments arguments = new Arguments(List.of(words));
    Consumer<String> complaints = message -> err.println(name + ": " + message);
    Run run = new Run(world, folder, arguments, out, complaints);
    try {
      // Before a value, -h is a program's own option.
      if (arguments.flag("--help", "-help")
          || (words.length > 0 && words[words.length - 1].equals("-h"))) {
        run.print(usage + SHARED_USAGE);
        return new Ending(world.rank() == 0, 0, Map.of());
      }
      Results results = runProgram(run);
      return new Ending(run.world().rank() == 0, 0, results.figures());
    } catch (Dismissal left) {
      return new Ending(false, 0, Map.of());
    } catch (AgreedFailure failure) {
      if (run.world().rank() == failure.reporter()) {
        complaints.accept(failure.getMessage());
        err.flush();
      }
      // The first rank to exit ends the job, so the message must be out by then.
      run.world().barrier();
      return new Ending(run.world().rank() == 0, failure.status(), Map.of());
    } catch (CommandException failure) {
      // The other ranks know nothing of it, and may be waiting for this one.
      world.abort(failure.status(), name + ": " + failure.getMessage());
      throw failure;
    } catch (OutOfMemoryError e) {
      world.abort(1, name + ": out of memory; " + Memory.ADVICE);
      throw e;
    }
  }

  private Results runProgram(Run run) {
    String json = run.together(() -> run.arguments().text("", "--json"));
    boolean toFile = !json.isEmpty() && !json.equals(STANDARD_OUTPUT);
    if (toFile) {
      run.requireWritable(json);
    }
    try {
      Results results = program.apply(run);
      run.warmUpSeconds().ifPresent(seconds -> results.figure("warm_up_seconds", seconds));
      run.onFirstRank(results::requireFinite);
      if (toFile) {
        run.write(json, results.toJson(name, run.world().size()));
      }
      run.publish();
      if (json.equals(STANDARD_OUTPUT)) {
        run.print(results.toJson(name, run.world().size()));
      }
      return results;
    } finally {
      run.discardDrafts();
    }
  }
}
