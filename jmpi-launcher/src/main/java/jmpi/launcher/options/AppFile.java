package jmpi.launcher.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.launcher.hostfile.SmallFile;
import jmpi.launcher.spi.LaunchException;

/** Splits Open MPI's app files and MPICH's configuration files into words. */
final class AppFile {
  private static final int MAX_MIB = 16;

  /** A comment, a word in which quotes may group, or a quote that nothing closes. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(?<comment>(?:#|//).*)"
              + "|(?:[^'\""
              + SmallFile.BLANK
              + "]++|'[^']*+'|\"[^\"]*+\")++|(?<open>['\"])");

  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

  /** The words of one line, with those of any lines that a backslash joins to it. */
  record Line(int number, List<String> words) {}

  private AppFile() {}

  static List<Line> read(Path file) {
    List<Line> lines = new ArrayList<>();
    Iterator<String> texts = SmallFile.read("app file", file, MAX_MIB).lines().iterator();
    int number = 0;
    while (texts.hasNext()) {
      int first = number + 1;
      List<String> words = new ArrayList<>();
      do {
        addWords(texts.next(), words, file + ":" + ++number);
      } while (removeLast(words, "\\") && texts.hasNext());
      removeLast(words, ":"); // The end of a line separates programs already.
      if (!words.isEmpty()) {
        lines.add(new Line(first, words));
      }
    }
    return lines;
  }

  private static void addWords(String text, List<String> words, String place) {
    Matcher token = TOKEN.matcher(text);
    while (token.find() && token.group("comment") == null) {
      if (token.group("open") != null) {
        throw LaunchException.usage(place + ": the quote " + token.group() + " is not closed");
      }
      if (token.group().indexOf('\0') >= 0) {
        throw LaunchException.usage(place + ": this is not text; save the file as UTF-8");
      }
      words.add(QUOTED.matcher(token.group()).replaceAll("$1$2"));
    }
  }

  private static boolean removeLast(List<String> words, String word) {
    boolean there = !words.isEmpty() && words.getLast().equals(word);
    if (there) {
      words.removeLast();
    }
    return there;
  }
}
