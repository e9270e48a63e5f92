package jmpi.internal.iperfdd;

import java.nio.file.Path;
import java.util.List;
import jmpi.internal.text.Arguments;
import jmpi.internal.text.CommandException;

/**
 * The arguments that jmpibench passes.
 *
 * @param survey only describe the hosts
 * @param megabytes 0 leaves the disks out
 * @param seconds 0 leaves the network out
 * @param messages the job's transport, if that is to be measured and not plain sockets
 * @param hosts how many there are, if not one for each rank
 */
record Options(
    boolean survey,
    int repetitions,
    Path folder,
    int megabytes,
    double seconds,
    int streams,
    boolean allPairs,
    String networkInterface,
    String messages,
    int hosts) {

  static Options parse(String[] args) {
    Arguments given = new Arguments(List.of(args));
    Options options =
        new Options(
            given.flag("--survey"),
            given.integer(3, 1, Integer.MAX_VALUE, "--repetitions"),
            Path.of(given.text(".", "--folder")),
            given.integer(500, 0, Integer.MAX_VALUE, "--megabytes"),
            given.real(5, "--seconds"),
            given.integer(1, 1, Integer.MAX_VALUE, "--streams"),
            given.flag("--all-pairs"),
            given.text("", "--interface"),
            given.text("", "--messages"),
            given.integer(Integer.MAX_VALUE, 1, Integer.MAX_VALUE, "--hosts"));
    if (!given.rest().isEmpty()) {
      throw CommandException.badInput(
          "unknown " + given.rest() + "; 'jmpibench probe' is the way to run this program");
    }
    return options;
  }
}
