package jmpi.launcher.hostfile;

import java.util.Iterator;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import jmpi.launcher.spi.LaunchException;

/** The lines of a hostfile or a rankfile. */
final class CommentedLines {
  private static final Pattern BLANKS = Pattern.compile("[\\s\\h]+");
  private static final Pattern COMMENT = Pattern.compile("(?s)(#|//).*");

  private CommentedLines() {}

  /**
   * Hands over each line that says something, without its comment and with single spaces.
   *
   * @param source the text's name in messages
   * @param reader throws IllegalArgumentException to say what is wrong with a line
   */
  static void forEachLine(String text, String source, Consumer<String> reader) {
    Iterator<String> lines = text.lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      String line = BLANKS.matcher(COMMENT.matcher(lines.next()).replaceFirst("")).replaceAll(" ");
      try {
        if (!line.isBlank()) {
          reader.accept(line.strip());
        }
      } catch (IllegalArgumentException e) {
        throw LaunchException.usage(source + ":" + number + ": " + e.getMessage());
      }
    }
  }
}
