package jmpi.internal.bench;

import java.io.PrintWriter;
import jmpi.internal.bench.model.ModelCommand;
import jmpi.internal.bench.peers.ColdCommand;
import jmpi.internal.bench.peers.PeersCommand;
import jmpi.internal.bench.probe.ProbeCommand;
import jmpi.internal.bench.report.CompareCommand;
import jmpi.internal.bench.report.ReportCommand;
import jmpi.internal.bench.scale.ScaleCommand;
import jmpi.internal.cli.Commands;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command {@code jmpibench}, which picks a subcommand. */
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
    return Commands.execute(new RootCommand(), out, err, args);
  }
}
