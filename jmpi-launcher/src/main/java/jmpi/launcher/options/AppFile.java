package jmpi.launcher.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.internal.text.TextFile;
import jmpi.launcher.spi.LaunchException;

/** Splits Open MPI's app files and MPICH's configuration files into words. */
final class AppFile {
  private static final int MAX_BYTES = 16 << 20;

  /** A comment, a word in which quotes may group, or a quote that nothing closes. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(?<comment>(?:#|//).*)"
              + "|(?:[^'\"\\s\\h]++|'[^']*+'|\"[^\"]*+\")++|(?<open>['\"])");

  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

  /** The words of one line, with those of any lines that a backslash joins to it. */
  record Line(int number, List<String> words) {}

  private AppFile() {}

  static List<Line> read(Path file) {
    List<Line> lines = new ArrayList<>();
    Iterator<String> texts = TextFile.read(file, MAX_BYTES).lines().iterator();
    int number = 0;
    while (texts.hasNext()) {
      int first = number + 1;
      List<String> words = new ArrayList<>();
      do {
        addWords(texts.next(), words, file.toString(), ++number);
      } while (removeLast(words, "\\") && texts.hasNext());
      removeLast(words, ":"); // The end of a line separates programs already.
      if (!words.isEmpty()) {
        lines.add(new Line(first, words));
      }
    }
    return lines;
  }

  private static void addWords(String text, List<String> words, String file, int number) {
    Matcher token = TOKEN.matcher(text);
    while (token.find() && token.group("comment") == null) {
      if (token.group("open") != null) {
        throw LaunchException.usage(
            file + ":" + number + ": the quote " + token.group() + " is not closed");
      }
      String word = QUOTED.matcher(token.group()).replaceAll("$1$2");
      words.add(TextFile.requireDecoded(word, file, number));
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
