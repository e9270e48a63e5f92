package jmpi.launcher.binding;

import static jmpi.launcher.binding.Level.abbreviates;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import jmpi.launcher.spi.LaunchException;

/** The value of {@code --map-by}, in Open MPI's syntax. */
public final class Mapping {
  /** How ranks find their hosts. */
  public enum Kind {
    /** As {@link #FILL}, and the user has named no parts either. */
    UNSTATED,
    /** One host is filled after the other. */
    FILL,
    /** The ranks go round the hosts. */
    ROUND,
    /** The ranks go round the parts of all hosts. */
    SPAN,
    /** Each line of a hostfile is a rank. */
    SEQUENCE,
    RANKFILE
  }

  /** What may follow a colon, and takes no value. */
  public enum Modifier {
    OVERSUBSCRIBE,
    NOOVERSUBSCRIBE,
    NOLOCAL,
    HWTCPUS,
    CORECPUS,
    SPAN,
    ORDERED,
    INHERIT,
    NOINHERIT
  }

  private final String text;
  private final List<Modifier> modifiers = new ArrayList<>();
  private Kind kind = Kind.UNSTATED;
  private Level level = Level.NODE;
  private int ranksPerPart;
  private int cpusPerRank;
  private String file = "";
  private String cpuList = "";

  private Mapping(String text) {
    this.text = text;
  }

  /** Reads the option's value; the empty one stands for no option. */
  public static Mapping parse(String text) {
    Mapping mapping = new Mapping(text);
    Deque<String> words = new ArrayDeque<>();
    for (String word : text.split(":", -1)) {
      // Commas separate modifiers too, but not within a file's name or a list of CPUs.
      boolean whole = startsWith(word, "file=") || startsWith(word, "pe-list=");
      words.addAll(whole ? List.of(word) : List.of(word.split(",", -1)));
    }
    mapping.readKind(words);
    for (String word : words) {
      mapping.readModifier(word);
    }
    if (mapping.kind == Kind.RANKFILE && mapping.file.isEmpty()) {
      throw LaunchException.usage("--map-by " + text + " needs a file: rankfile:file=FILE");
    }
    return mapping;
  }

  private void readKind(Deque<String> words) {
    if (words.getFirst().contains("=")) {
      return;
    }
    String word = words.remove().toLowerCase(Locale.ROOT);
    if (word.equals("ppr") && words.size() >= 2) {
      kind = Kind.FILL;
      ranksPerPart = count(words.remove());
      level = level(words.remove().toLowerCase(Locale.ROOT));
    } else if (abbreviates(word, "rankfile")) {
      kind = Kind.RANKFILE;
    } else if (abbreviates(word, "sequential")) {
      kind = Kind.SEQUENCE;
    } else if (!word.isEmpty()) {
      kind = abbreviates(word, "node") ? Kind.ROUND : Kind.FILL;
      level = level(word);
    }
  }

  private Level level(String word) {
    return abbreviates(word, "slot") ? Level.NODE : Level.named(word).orElseThrow(this::unknown);
  }

  private void readModifier(String word) {
    String value = word.substring(word.indexOf('=') + 1);
    if (startsWith(word, "pe=")) {
      cpusPerRank = count(value);
    } else if (startsWith(word, "pe-list=")) {
      cpuList = value;
    } else if (kind == Kind.RANKFILE
        && file.isEmpty()
        && !word.contains("=")
        && !isModifier(word)) {
      file = word;
    } else if (startsWith(word, "file=") && (kind == Kind.RANKFILE || kind == Kind.SEQUENCE)) {
      file = value;
    } else if (!word.isEmpty()) {
      modifiers.add(modifier(word));
    }
    if (has(Modifier.SPAN) && kind == Kind.FILL && level != Level.NODE && ranksPerPart == 0) {
      kind = Kind.SPAN;
    }
  }

  private static boolean isModifier(String word) {
    return List.of(Modifier.values()).stream().anyMatch(m -> m.name().equalsIgnoreCase(word));
  }

  private Modifier modifier(String word) {
    for (Modifier modifier : Modifier.values()) {
      if (abbreviates(word.toUpperCase(Locale.ROOT), modifier.name())) {
        return modifier;
      }
    }
    throw unknown();
  }

  private static boolean startsWith(String word, String start) {
    return word.regionMatches(true, 0, start, 0, start.length());
  }

  private int count(String word) {
    if (!word.matches("[1-9][0-9]{0,5}")) {
      throw LaunchException.usage(
          "--map-by " + text + ": '" + word + "' is not a number from 1 to 999999");
    }
    return Integer.parseInt(word);
  }

  private LaunchException unknown() {
    return LaunchException.usage(
        ("--map-by %s: expected slot, node, a part (%s), ppr:N:PART, seq, rankfile:file=FILE or"
                + " pe-list=LIST, then any of :PE=N, :OVERSUBSCRIBE, :SPAN, :NOLOCAL and :HWTCPUS")
            .formatted(text, Level.NAMES));
  }

  public Kind kind() {
    return kind;
  }

  /** The parts that a host's ranks go round; {@code NODE} for no particular ones. */
  public Level level() {
    return level;
  }

  /** The N of {@code ppr:N:level}, or 0. */
  public int ranksPerPart() {
    return ranksPerPart;
  }

  /** The N of {@code PE=N}, or 0. */
  public int cpusPerRank() {
    return cpusPerRank;
  }

  /** The value of {@code file=}, or empty. */
  public String file() {
    return file;
  }

  /** The value of {@code pe-list=}, or empty. */
  String cpuList() {
    return cpuList;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  /** What counts as one CPU, and so as one slot. */
  public Level cpu() {
    return has(Modifier.HWTCPUS) ? Level.HWTHREAD : Level.CORE;
  }

  @Override
  public String toString() {
    return text;
  }
}
