package jmpi.launcher.hostfile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.internal.text.TextFile;
import jmpi.launcher.binding.CpuList;
import jmpi.launcher.spi.LaunchException;

/** Reads Open MPI's rankfiles, whose lines are such as {@code rank 0=node1 slot=1:0-2}. */
public final class Rankfile {
  private static final int MAX_BYTES = 16 << 20;
  private static final Pattern LINE =
      Pattern.compile(
          "(?i)rank ?(?<rank>[0-9]{1,7}) ?= ?(?<host>[^ =]++)"
              + "(?: user(?:[-_]?name)? ?= ?(?<user>[^ ]++))?(?: slots? ?= ?(?<cpus>.+))?");
  private static final Pattern RELATIVE = Pattern.compile("(?i)\\+n([0-9]{1,7})");
  private static final Pattern SPACED_SIGN = Pattern.compile(" ?([,:;-]) ?");

  /**
   * One rank's place.
   *
   * @param cpus a {@link CpuList}, or empty for any
   */
  public record Entry(HostEntry host, String cpus) {}

  private Rankfile() {}

  /**
   * The place of each rank, from rank 0 on.
   *
   * @param hosts those that {@code +n0}, {@code +n1} and so on stand for
   * @throws LaunchException naming the file and the line
   */
  public static List<Entry> read(Path file, List<HostEntry> hosts) {
    TreeMap<Integer, Entry> ranks = new TreeMap<>();
    CommentedLines.forEachLine(
        TextFile.read(file, MAX_BYTES),
        file.toString(),
        text -> {
          Matcher line = LINE.matcher(text);
          if (!line.matches()) {
            throw new IllegalArgumentException(
                "expected a line such as 'rank 0=node1 slot=0-3', not " + HostLine.quote(text));
          }
          int rank = Integer.parseInt(line.group("rank"));
          if (ranks.put(rank, new Entry(host(line, hosts), cpus(line))) != null) {
            throw new IllegalArgumentException("rank " + rank + " comes twice");
          }
        });
    for (int rank = 0; rank < Math.max(ranks.size(), 1); rank++) {
      if (!ranks.containsKey(rank)) {
        throw LaunchException.usage("rankfile " + file + " has no line for rank " + rank);
      }
    }
    return new ArrayList<>(ranks.values());
  }

  private static HostEntry host(Matcher line, List<HostEntry> hosts) {
    String name = line.group("host");
    Matcher relative = RELATIVE.matcher(name);
    if (!relative.matches()) {
      String user = line.group("user");
      HostLine host = new HostLine(user == null ? List.of(name) : List.of(name, "user=" + user));
      if (host.countsAfterColon()) {
        throw new IllegalArgumentException(HostLine.quote(name) + " is not a host name or address");
      }
      return host.entry();
    }
    int index = Integer.parseInt(relative.group(1));
    if (index >= hosts.size()) {
      throw new IllegalArgumentException(
          "there is no host %s: the job's are +n0 to +n%d".formatted(name, hosts.size() - 1));
    }
    return hosts.get(index);
  }

  private static String cpus(Matcher line) {
    String given = line.group("cpus");
    String cpus = given == null ? "" : SPACED_SIGN.matcher(given).replaceAll("$1");
    if (given != null && !CpuList.isValid(cpus)) {
      throw new IllegalArgumentException(
          HostLine.quote(given) + " is not a list of cores such as 0-3, or 1:0,2 for socket 1's");
    }
    return cpus;
  }
}
