package jmpi.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import jmpi.internal.cli.Commands;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Picks the subcommand. */
@Command(
    name = "jmpiq",
    description = "One user's queue, which resizes jobs and switches idle hosts off.",
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    subcommands = {
      StartCommand.class,
      SubmitCommand.class,
      ListCommand.class,
      CancelCommand.class,
      WaitCommand.class,
      OutputCommand.class,
      ReportCommand.class,
      PageCommand.class,
      StopCommand.class,
      SimulateCommand.class,
      PowerCommand.class,
    })
public final class Jmpiq {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Jmpiq() {}

  /** Runs one subcommand, and exits with its status. */
  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    System.exit(
        execute(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args));
  }

  /** Runs a command line, and gives its exit status. */
  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    return Commands.execute(new Jmpiq(), out, err, args);
  }
}
