package jmpi.launcher.control;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.text.Table;
import jmpi.launcher.spi.LaunchException;

/** {@code jmpirun list}: the jobs that the user has started from this machine. */
public final class ListCommand {
  private static final String USAGE = "jmpirun list";

  public int run(List<String> arguments) throws InterruptedException {
    if (arguments.equals(List.of("--help")) || arguments.equals(List.of("-h"))) {
      System.out.println("Usage: " + USAGE + "\nShows the jobs that you run from this machine.");
      return 0;
    }
    if (!arguments.isEmpty()) {
      throw LaunchException.usage(USAGE + " takes no arguments; for a program: jmpirun -- list");
    }
    List<List<String>> rows = new ArrayList<>(List.of(ListedJob.HEADER));
    ListedJob.all().forEach(job -> rows.add(job.columns()));
    Table.ofRows(rows).lines().forEach(System.out::println);
    return 0;
  }
}
