package jmpi.launcher.hostfile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import jmpi.internal.text.TextFile;
import jmpi.launcher.spi.LaunchException;

/** Reads the hostfiles of Open MPI, MPICH, PBS, Grid Engine and MPJ Express. */
public final class Hostfile {
  private static final int MAX_BYTES = 16 << 20;
  private static final Pattern SPACED_SIGN = Pattern.compile(" ?= ?| : ?|(?<!:): (?=[0-9])");

  private Hostfile() {}

  /**
   * The file's hosts, in the order of their first lines.
   *
   * @throws LaunchException naming the file and the line
   */
  public static List<HostEntry> read(Path file) {
    return parse(TextFile.read(file, MAX_BYTES), file.toString());
  }

  /** The host of each of the file's lines, for a mapping that gives each line one rank. */
  public static List<HostEntry> readLines(Path file) {
    String text = TextFile.read(file, MAX_BYTES);
    return lines(text, file.toString()).stream().map(HostLine::entry).toList();
  }

  /** The hosts of {@code -host a,b:2}, where a bare name is one slot. */
  public static List<HostEntry> ofList(String list) {
    return addUp(items(list));
  }

  /** The same, but a host that is named again comes again. */
  public static List<HostEntry> itemsOfList(String list) {
    return items(list).stream().map(HostLine::entry).toList();
  }

  private static List<HostLine> items(String list) {
    List<HostLine> items = new ArrayList<>();
    for (String item : list.split(",", -1)) {
      try {
        if (!item.isBlank()) {
          items.add(new HostLine(words(item)));
        }
      } catch (IllegalArgumentException e) {
        throw LaunchException.usage("-host: " + e.getMessage());
      }
    }
    if (items.isEmpty()) {
      throw LaunchException.usage("-host names no host");
    }
    items.forEach(HostLine::countIfBare);
    return items;
  }

  /** The hosts of a hostfile's text. The source is its name in messages. */
  public static List<HostEntry> parse(String text, String source) {
    return addUp(lines(text, source));
  }

  private static List<HostLine> lines(String text, String source) {
    List<HostLine> lines = new ArrayList<>();
    Set<String> excluded = new HashSet<>();
    CommentedLines.forEachLine(
        text,
        source,
        line -> {
          if (line.startsWith("^")) {
            excluded.add(lowerCaseName(new HostLine(words(line.substring(1))).entry()));
          } else {
            lines.add(new HostLine(words(line)));
          }
        });
    boolean bareIsOneSlot = bareLineIsOneSlot(lines);
    lines.removeIf(line -> excluded.contains(lowerCaseName(line.entry())));
    if (lines.isEmpty()) {
      throw LaunchException.usage("hostfile " + source + " names no host");
    }
    if (bareIsOneSlot) {
      lines.forEach(HostLine::countIfBare);
    }
    return lines;
  }

  private static List<String> words(String line) {
    String tight = SPACED_SIGN.matcher(line.strip()).replaceAll(sign -> sign.group().strip());
    return List.of(tight.split(" +", -1));
  }

  private static String lowerCaseName(HostEntry host) {
    return host.name().toLowerCase(Locale.ROOT);
  }

  /** It is in MPICH's files, and in PBS's, which are known by a name that comes again. */
  private static boolean bareLineIsOneSlot(List<HostLine> lines) {
    Set<String> seen = new HashSet<>();
    return lines.stream()
        .anyMatch(line -> line.countsAfterColon() || !seen.add(line.entry().key()));
  }

  private static List<HostEntry> addUp(List<HostLine> lines) {
    Map<String, HostEntry> hosts = new LinkedHashMap<>();
    for (HostLine line : lines) {
      HostEntry host = line.entry();
      hosts.merge(host.key(), host, Hostfile::sum);
    }
    return List.copyOf(hosts.values());
  }

  private static HostEntry sum(HostEntry first, HostEntry later) {
    return new HostEntry(
        first.name(),
        first.user(),
        first.port(),
        sum(first.slots(), later.slots()),
        sum(first.maxSlots(), later.maxSlots()));
  }

  private static OptionalInt sum(OptionalInt a, OptionalInt b) {
    return a.isEmpty() || b.isEmpty()
        ? OptionalInt.empty()
        : OptionalInt.of(Math.min(a.getAsInt() + b.getAsInt(), HostLine.MAX_SLOTS));
  }
}
