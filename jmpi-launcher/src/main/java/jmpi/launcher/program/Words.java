package jmpi.launcher.program;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.internal.text.TextFile;
import org.jspecify.annotations.Nullable;

/** Splits text into the words of a command. */
final class Words {
  private static final int MAX_FILE_BYTES = 16 << 20;

  private Words() {}

  /** The words of a manifest's attribute, if it is there. */
  static List<String> of(@Nullable String text) {
    List<String> words = new ArrayList<>();
    StringTokenizer tokens = new StringTokenizer(text == null ? "" : text);
    while (tokens.hasMoreTokens()) {
      words.add(tokens.nextToken());
    }
    return words;
  }

  /** A source or argument file, without a byte order mark. */
  static String textOf(Path file) {
    return TextFile.readVerbatim(file, MAX_FILE_BYTES);
  }

  /** The words of an {@code @file} of java or javac: with comments, and quotes with escapes. */
  static List<String> ofArgumentFile(Path file) {
    Pattern word =
        Pattern.compile("#.*|(?:[^\\s\"']++|\"(?:[^\"\\\\]|\\\\[\\s\\S])*+\"|'[^']*')++");
    Pattern quoted = Pattern.compile("\"((?:[^\"\\\\]|\\\\[\\s\\S])*+)\"|'([^']*)'");
    List<String> words = new ArrayList<>();
    Matcher found = word.matcher(textOf(file));
    while (found.find()) {
      if (!found.group().startsWith("#")) {
        words.add(
            quoted
                .matcher(found.group())
                .replaceAll(
                    part ->
                        Matcher.quoteReplacement(unescape(part.group(part.start(1) < 0 ? 2 : 1)))));
      }
    }
    return words;
  }

  private static String unescape(String text) {
    return Pattern.compile("\\\\(?:\\R\\s*|(.))")
        .matcher(text)
        .replaceAll(
            escape ->
                switch (escape.start(1) < 0 ? "" : escape.group(1)) {
                  case "" -> "";
                  case "n" -> "\n";
                  case "r" -> "\r";
                  case "t" -> "\t";
                  case "f" -> "\f";
                  default -> Matcher.quoteReplacement(escape.group(1));
                });
  }
}
