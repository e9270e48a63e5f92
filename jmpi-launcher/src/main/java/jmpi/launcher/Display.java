package jmpi.launcher;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import jmpi.launcher.binding.IdList;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.job.Table;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.Placement;

/** Prints a job's hosts and the places of its ranks. */
final class Display {
  private Display() {}

  /** {@code --display-allocation}. */
  static void allocation(List<HostEntry> hosts, PrintStream out) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("HOST", "SLOTS", "MAX_SLOTS")));
    for (HostEntry host : hosts) {
      rows.add(List.of(host.name(), count(host.slots()), count(host.maxSlots())));
    }
    Table.print(rows, out);
  }

  private static String count(OptionalInt slots) {
    return slots.isPresent() ? Integer.toString(slots.getAsInt()) : "-";
  }

  /** {@code --display-map}: a row for each host and program. */
  static void map(List<Placement> placements, List<Segment> programs, PrintStream out) {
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
    Table.print(rows, out);
  }

  /** {@code --dry-run}: a line for each rank. */
  static void ranks(List<Placement> placements, List<Segment> programs, PrintStream out) {
    StringBuilder lines = new StringBuilder();
    for (Placement placement : placements) {
      lines.append(placement.rank()).append(' ').append(placement.host().name()).append(' ');
      lines.append(line(programs.get(placement.program()))).append(System.lineSeparator());
    }
    out.print(lines);
  }

  private static String line(Segment program) {
    return String.join(" ", program.words).replace('\n', ' ');
  }
}
