package jmpi.miniapps.cloverleaf;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;
import jmpi.internal.text.Line;
import jmpi.internal.text.LineReader;

/** The words between a deck's {@code *clover} and {@code *endclover}, each a line of its own. */
final class DeckWords {
  /** A comma between two digits is a decimal comma: no keyword takes two numbers. */
  private static final Pattern SEPARATOR = Pattern.compile("=|(?<!\\d),|,(?!\\d)");

  private static final String CONTINUATION = "\\";

  private record Word(Line line, boolean startsLine) {}

  private final Deque<Word> words = new ArrayDeque<>();

  DeckWords(LineReader file) {
    boolean found = false;
    int depth = 0;
    boolean continued = false;
    for (Line whole : file.filledLines()) {
      Line line = whole.withoutComment("!;");
      line = line.withText(SEPARATOR.matcher(line.text()).replaceAll(" "));
      String first = line.isBlank() ? "" : line.keyword(0, "a keyword");
      if (!found) {
        found = first.equals("*clover");
      } else if (first.equals("*endclover")) {
        break;
      } else if (first.startsWith("*")) {
        // Sections for other programs may stand inside this one.
        depth += first.startsWith("*end") ? -1 : 1;
        if (depth < 0) {
          throw line.error("'" + first + "' ends a section that was not begun");
        }
      } else if (depth == 0 && !line.isBlank()) {
        continued = add(line, continued);
      }
    }
    if (!found) {
      throw file.errorAtEnd("the deck has no line '*clover' to begin it");
    }
    if (depth > 0) {
      throw file.errorAtEnd("a section inside '*clover' is not ended");
    }
  }

  /** Adds a line's words, and tells whether the next line continues it. */
  private boolean add(Line line, boolean continued) {
    for (int n = 0; n < line.size(); n++) {
      String text = line.word(n, "a word");
      if (text.equals(CONTINUATION)) {
        return true;
      }
      words.add(new Word(line.withText(text), n == 0 && !continued));
    }
    return false;
  }

  boolean hasMore() {
    return !words.isEmpty();
  }

  boolean hasMoreOnLine() {
    return hasMore() && !words.getFirst().startsLine();
  }

  Line next() {
    return words.removeFirst().line();
  }

  /** The value of a keyword, which may stand on the next line if it is no keyword itself. */
  Line valueOf(Line keyword) {
    boolean missing =
        !hasMore() || (!hasMoreOnLine() && words.getFirst().line().text().matches("[a-zA-Z].*"));
    if (missing) {
      throw keyword.error(keyword.text() + " needs a value");
    }
    return next();
  }
}
