package jmpi.bench;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import jmpi.internal.bench.RootCommand;

/** Scaling studies, probes, comparisons with native MPIs, and the cost model. */
public final class Jmpibench {
  private Jmpibench() {}

  /** Runs one subcommand, and exits with its status. */
  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    System.exit(RootCommand.execute(out, err, args));
  }
}
