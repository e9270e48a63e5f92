package jmpi.miniapps.minife;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Line;
import jmpi.internal.text.LineReader;
import jmpi.internal.text.Numbers;
import jmpi.miniapps.common.Run;

/** What the user asked for, on the command line or in a file. */
record Parameters(
    int nx,
    int ny,
    int nz,
    double loadImbalance,
    boolean overlap,
    boolean verify,
    int printEvery,
    boolean writeReport,
    String name) {
  static final String USAGE =
      """
      usage: minife [options]
      Steady heat conduction in a cube, by finite elements and conjugate gradients.
      An option is written "-nx 100", "nx=100" or "nx:100".
        -nx N, -ny N, -nz N       elements along each axis (10, as nx, as ny)
        -verify_solution 0|1      compare with the analytic solution (0)
        -load_imbalance PERCENT   make the ranks' shares this uneven (0)
        -mv_overlap_comm_comp 0|1 multiply while the halo is on its way (1)
        -print_every N            iterations between residual lines (20)
        -write_report 0|1         write the YAML report to a file, besides printing it (1)
        -name TEXT                a part of that file's name
        -input_file FILE          read these options from a file or an earlier report
      """;

  /** The longest side for which every count fits 64 bits. */
  private static final int LONGEST_SIDE = 500_000;

  private static final int LARGEST_FILE = 1 << 20;
  private static final int LONGEST_NAME = 100;
  private static final String INPUT_FILE = "input_file";
  private static final String REPORT_START = "Mini-Application Name";

  /** Options of the original's threaded and GPU variants, which its MPI variant ignores too. */
  private static final Set<String> IGNORED =
      Set.of(
          "numthreads",
          "use_locking",
          "elem_group_size",
          "use_elem_mat_fields",
          "device",
          "num_devices",
          "skip_device",
          "numa");

  private static final Set<String> KNOWN =
      Set.of(
          "nx",
          "ny",
          "nz",
          "load_imbalance",
          "mv_overlap_comm_comp",
          "verify_solution",
          "print_every",
          "write_report",
          "name");

  /** A value, with the words that a message about it starts with. */
  private record Setting(String value, String what) {}

  static Parameters read(Run run) {
    Map<String, Setting> given = new HashMap<>();
    parse(run.arguments().rest(), "", given);
    Map<String, Setting> all = new HashMap<>();
    Setting file = given.get(INPUT_FILE);
    if (file != null) {
      readFile(run, file.value(), all);
    }
    all.putAll(given);
    int nx = whole(all, "nx", 10, 1, LONGEST_SIDE);
    int ny = whole(all, "ny", nx, 1, LONGEST_SIDE);
    return new Parameters(
        nx,
        ny,
        whole(all, "nz", ny, 1, LONGEST_SIDE),
        percent(all.getOrDefault("load_imbalance", new Setting("0", ""))),
        whole(all, "mv_overlap_comm_comp", 1, 0, 1) == 1,
        whole(all, "verify_solution", 0, 0, Integer.MAX_VALUE) > 0,
        whole(all, "print_every", 20, 1, Integer.MAX_VALUE),
        whole(all, "write_report", 1, 0, 1) == 1,
        fileNamePart(all.getOrDefault("name", new Setting("", ""))));
  }

  private static void readFile(Run run, String name, Map<String, Setting> into) {
    try (LineReader file = LineReader.open(run.input(name), LARGEST_FILE)) {
      List<Line> lines = file.filledLines();
      boolean isReport = !lines.isEmpty() && lines.getFirst().text().startsWith(REPORT_START);
      for (Line full : lines) {
        Line line = full.withoutComment("#");
        List<String> words = new ArrayList<>();
        for (int i = 0; i < (isReport ? Math.min(2, line.size()) : line.size()); i++) {
          words.add(line.word(i, "a word"));
        }
        if (!isReport || (words.size() == 2 && KNOWN.contains(key(words.getFirst())))) {
          parse(words, file.name() + ":" + line.number() + ": ", into);
        }
      }
      if (into.isEmpty()) {
        throw CommandException.badInput(file.name() + " sets no option");
      }
    }
  }

  /** Reads "name value" pairs, with or without dashes before and "=" or ":" between. */
  private static void parse(List<String> words, String where, Map<String, Setting> into) {
    Deque<String> left = new ArrayDeque<>(words);
    while (!left.isEmpty()) {
      String word = left.remove();
      String key = key(word);
      boolean namesFile = key.equals(INPUT_FILE) && where.isEmpty();
      if (!KNOWN.contains(key) && !IGNORED.contains(key) && !namesFile) {
        throw CommandException.badInput(
            where + "unknown option '" + word + "'; --help lists them all");
      }
      String value = withoutSeparator(word.substring(separator(word)));
      while (value.isEmpty() && !left.isEmpty()) {
        value = withoutSeparator(left.remove());
      }
      if (value.isEmpty()) {
        throw CommandException.badInput(where + key + " needs a value");
      }
      into.put(key, new Setting(value, where + key));
    }
  }

  private static String key(String word) {
    return word.substring(0, separator(word)).replaceFirst("^--?", "").toLowerCase(Locale.ROOT);
  }

  private static int separator(String word) {
    int at = word.replace(':', '=').indexOf('=');
    return at < 0 ? word.length() : at;
  }

  private static String withoutSeparator(String text) {
    return text.startsWith("=") || text.startsWith(":") ? text.substring(1) : text;
  }

  private static int whole(Map<String, Setting> all, String key, int fallback, int min, int max) {
    Setting setting = all.get(key);
    return setting == null
        ? fallback
        : (int) Numbers.whole(setting.value(), min, max, setting.what());
  }

  private static double percent(Setting setting) {
    double percent = Numbers.real(setting.value(), setting.what());
    if (percent < 0) {
      throw CommandException.badInput(
          setting.what() + " must be at least 0, not " + setting.value());
    }
    return percent;
  }

  private static String fileNamePart(Setting setting) {
    String name = setting.value();
    if (name.length() > LONGEST_NAME || name.contains("/") || name.contains("\\")) {
      throw CommandException.badInput(
          setting.what() + " must have no slashes and at most " + LONGEST_NAME + " characters");
    }
    return name;
  }

  String describe() {
    return "a mesh of " + nx + " x " + ny + " x " + nz + " elements";
  }
}
