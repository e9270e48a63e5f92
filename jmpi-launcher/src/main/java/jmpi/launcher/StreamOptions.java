package jmpi.launcher;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.internal.control.Supervision;
import jmpi.launcher.job.OutputRules;
import jmpi.launcher.job.RankLabels;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.spi.LaunchException;

/** The options about the ranks' standard input, output and error. */
final class StreamOptions {
  private static final Pattern DIRECTIVES =
      Pattern.compile("(?i):(nocopy|nojobid)(,(nocopy|nojobid))?$");
  private static final String IN_NAMES = "rRhsg";
  private static final String IN_PREFIXES = "rRhsgtd";

  private final Options given;

  StreamOptions(Options given) {
    this.given = given;
  }

  OutputRules output() {
    String folder = given.text(Option.OUTPUT_FOLDER);
    if (folder == null) {
      String out = pattern(Option.OUT_PATTERN, IN_NAMES);
      return new OutputRules(prefix(), out, pattern(Option.ERR_PATTERN, IN_NAMES), false, merges());
    }
    Matcher found = DIRECTIVES.matcher(folder);
    String directives = found.find() ? found.group().toLowerCase(Locale.ROOT) : "";
    folder = folder.substring(0, folder.length() - directives.length());
    boolean copy = !directives.contains("nocopy");
    if (folder.isEmpty() || folder.startsWith("-")) {
      throw LaunchException.usage("--output-filename takes a folder, not '" + folder + "'");
    }
    if (given.has(Option.OUT_PATTERN) || given.has(Option.ERR_PATTERN)) {
      throw LaunchException.usage("give --output-filename or patterns for the files, not both");
    }
    String ofRank =
        folder.replace("%", "%%") + (directives.contains("nojobid") ? "" : "/1") + "/rank.%R/";
    return new OutputRules(prefix(), ofRank + "stdout", ofRank + "stderr", copy, merges());
  }

  private String prefix() {
    String tag;
    if (given.has(Option.PREPEND_PATTERN)) {
      tag = pattern(Option.PREPEND_PATTERN, IN_PREFIXES);
    } else if (given.has(Option.TAG_OUTPUT)) {
      tag = "[1,%r]<%s>:";
    } else {
      tag = given.has(Option.PREPEND_RANK) ? "[%r] " : "";
    }
    return given.has(Option.TIMESTAMP_OUTPUT) ? "%d" + (tag.isEmpty() ? "<%s>:" : tag) : tag;
  }

  private String pattern(Option option, String letters) {
    String pattern = given.text(option);
    return pattern == null ? "" : RankLabels.checked(option.toString(), pattern, letters);
  }

  boolean merges() {
    return given.has(Option.MERGE_STDERR);
  }

  /** The rank that gets standard input, or one of the constants of {@link Supervision}. */
  int reader(int ranks) {
    String text = given.text(Option.STDIN);
    if (text == null) {
      return 0;
    }
    if (text.equalsIgnoreCase("all") || text.equalsIgnoreCase("none")) {
      return text.equalsIgnoreCase("all") ? Supervision.ALL_RANKS : Supervision.NO_RANK;
    }
    if (!text.matches("[0-9]{1,9}") || Integer.parseInt(text) >= ranks) {
      throw LaunchException.usage(
          "--stdin takes all, none or a rank from 0 to " + (ranks - 1) + ", not '" + text + "'");
    }
    return Integer.parseInt(text);
  }
}
