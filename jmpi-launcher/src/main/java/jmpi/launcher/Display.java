package jmpi.launcher;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import jmpi.internal.text.Table;
import jmpi.launcher.binding.IdList;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hosts.Cluster;
import jmpi.launcher.job.Terminal;
import jmpi.launcher.options.CommandLine;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.Placement;

/** What jmpirun prints about a job before it starts, as far as the options ask. */
final class Display {
  private final List<Segment> programs;
  private final JobOptions options;
  private final Terminal terminal;

  Display(List<Segment> programs, Terminal terminal) {
    this.programs = programs;
    this.terminal = terminal;
    options = programs.getFirst().job;
  }

  void optionsWithoutEffect(CommandLine line) {
    Set<String> remarks = new LinkedHashSet<>(line.ignored());
    if (options.verbose) {
      remarks.addAll(line.harmless());
    }
    for (String remark : remarks) {
      terminal.say(remark);
    }
  }

  void pid() {
    if (options.pidFile != null) {
      String pid = ProcessHandle.current().pid() + "\n";
      try {
        switch (options.pidFile) {
          case "-" -> System.out.print(pid);
          case "+" -> System.err.print(pid);
          default -> Files.writeString(Path.of(options.pidFile), pid);
        }
      } catch (IOException e) {
        throw LaunchException.usage("--report-pid cannot write the file " + options.pidFile);
      }
    }
  }

  void places(Cluster cluster, List<Placement> placements) {
    if (options.dryRun || options.verbose) {
      components(cluster.components(), placements);
    }
    if (options.displayAllocation) {
      allocation(cluster.allocation(!options.dryRun), System.out);
    } else if (options.verbose) {
      allocation(cluster.allocation(false), System.err);
    }
    if (options.displayMap || options.verbose) {
      map(placements, options.displayMap ? System.out : System.err);
    }
    if (options.dryRun && !options.displayMap) {
      ranks(placements);
    }
  }

  /** On standard error, so that the lines of --dry-run keep one form for scripts. */
  private void components(List<List<String>> components, List<Placement> placements) {
    for (int i = 0; i < components.size(); i++) {
      Set<String> hosts = new LinkedHashSet<>(components.get(i));
      BitSet ranks = new BitSet();
      placements.stream()
          .filter(placement -> hosts.contains(placement.host().name()))
          .forEach(placement -> ranks.set(placement.rank()));
      terminal.say(
          "component %d has %s, with %s"
              .formatted(
                  i,
                  String.join(",", hosts),
                  ranks.isEmpty() ? "no rank" : "ranks " + IdList.format(ranks)));
    }
  }

  private static void allocation(List<HostEntry> hosts, PrintStream out) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("HOST", "SLOTS", "MAX_SLOTS")));
    for (HostEntry host : hosts) {
      rows.add(List.of(host.name(), count(host.slots()), count(host.maxSlots())));
    }
    Table.ofRows(rows).lines().forEach(out::println);
  }

  private static String count(OptionalInt slots) {
    return slots.isPresent() ? Integer.toString(slots.getAsInt()) : "-";
  }

  /** A row for each host and program. */
  private void map(List<Placement> placements, PrintStream out) {
    Map<Host, Map<Integer, BitSet>> ranks = new LinkedHashMap<>();
    for (Placement placement : placements) {
      ranks
          .computeIfAbsent(placement.host(), _ -> new TreeMap<>())
          .computeIfAbsent(placement.program(), _ -> new BitSet())
          .set(placement.rank());
    }
    List<List<String>> rows = new ArrayList<>(List.of(List.of("HOST", "RANKS", "PROGRAM")));
    ranks.forEach(
        (host, byProgram) ->
            byProgram.forEach(
                (program, some) ->
                    rows.add(
                        List.of(host.name(), IdList.format(some), line(programs.get(program))))));
    Table.ofRows(rows).lines().forEach(out::println);
  }

  /** A line for each rank. */
  private void ranks(List<Placement> placements) {
    StringBuilder lines = new StringBuilder();
    for (Placement placement : placements) {
      lines.append(placement.rank()).append(' ').append(placement.host().name()).append(' ');
      lines.append(line(programs.get(placement.program()))).append(System.lineSeparator());
    }
    System.out.print(lines);
  }

  private static String line(Segment program) {
    return String.join(" ", program.words).replace('\n', ' ');
  }
}
