package jmpi.internal.cli;

import java.io.IOException;
import java.io.PrintWriter;
import jmpi.internal.text.CommandException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a picocli command, and turns what goes wrong into one message and an exit status. */
public final class Commands {
  private Commands() {}

  /** Runs a command line, and returns its exit status. Messages start with the command's name. */
  public static int execute(Object command, PrintWriter out, PrintWriter err, String... args) {
    int status =
        new CommandLine(command)
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setTrimQuotes(false)
            .setParameterExceptionHandler((wrong, _) -> explainWrongCall(wrong))
            .setExecutionExceptionHandler(Commands::explainFailure)
            .execute(args);
    out.flush();
    err.flush();
    return status;
  }

  private static int explainWrongCall(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    if (wrong.getCause() instanceof CommandException refusal) {
      complain(command, refusal);
      return refusal.status();
    }
    complain(command, wrong);
    PrintWriter err = command.getErr();
    UnmatchedArgumentException.printSuggestions(wrong, err);
    if (command.getParent() == null) {
      command.usage(err);
    } else {
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return CommandException.BAD_INPUT;
  }

  private static int explainFailure(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    CommandException known =
        switch (failure) {
          case CommandException own -> own;
          case IOException io -> CommandException.failed(io.toString());
          default -> throw failure;
        };
    complain(command, known);
    return known.status();
  }

  private static void complain(CommandLine command, Exception problem) {
    command.getErr().println(command.getCommandSpec().root().name() + ": " + problem.getMessage());
  }
}
