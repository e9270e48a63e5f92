package jmpi.internal.bench;

import java.io.IOException;
import java.io.PrintWriter;
import jmpi.internal.bench.model.ModelCommand;
import jmpi.internal.bench.peers.ColdCommand;
import jmpi.internal.bench.peers.PeersCommand;
import jmpi.internal.bench.probe.ProbeCommand;
import jmpi.internal.bench.report.CompareCommand;
import jmpi.internal.bench.report.ReportCommand;
import jmpi.internal.bench.scale.ScaleCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Picks the subcommand, and turns what goes wrong into one message and an exit status. */
@Command(
    name = "jmpibench",
    description = "Measures how a cluster scales, and what its disks, network and MPI deliver.",
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    subcommands = {
      ScaleCommand.class,
      ReportCommand.class,
      CompareCommand.class,
      ProbeCommand.class,
      PeersCommand.class,
      ColdCommand.class,
      ModelCommand.class,
    })
public final class RootCommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private RootCommand() {}

  /** Runs a command line, and returns its exit status. */
  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    int status =
        new CommandLine(new RootCommand())
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setTrimQuotes(false)
            .setParameterExceptionHandler((wrong, _) -> explainWrongCall(wrong))
            .setExecutionExceptionHandler(RootCommand::explainFailure)
            .execute(args);
    out.flush();
    err.flush();
    return status;
  }

  private static int explainWrongCall(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    PrintWriter err = command.getErr();
    if (wrong.getCause() instanceof BenchException refusal) {
      err.println("jmpibench: " + refusal.getMessage());
      return refusal.status();
    }
    err.println("jmpibench: " + wrong.getMessage());
    UnmatchedArgumentException.printSuggestions(wrong, err);
    if (command.getParent() == null) {
      command.usage(err);
    } else {
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return BenchException.BAD_INPUT;
  }

  private static int explainFailure(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    BenchException known =
        switch (failure) {
          case BenchException bench -> bench;
          case IOException io -> BenchException.failed("%s", io);
          default -> throw failure;
        };
    command.getErr().println("jmpibench: " + known.getMessage());
    return known.status();
  }
}
