package jmpi.internal.bench.launch;

import java.util.LinkedHashSet;
import java.util.Set;
import jmpi.internal.text.Text;

/** The start of a command's standard error, to say why it failed. */
final class ErrorLines {
  private static final int MAX_LINES = 8;
  private static final int MAX_CHARS = 300;

  private final Set<String> lines = new LinkedHashSet<>();

  void keep(String line) {
    if (lines.size() < MAX_LINES && line.chars().anyMatch(Character::isLetter)) {
      lines.add(Text.oneLine(line.substring(0, Math.min(line.length(), MAX_CHARS))));
    }
  }

  Invocation.Outcome failure(long nanos, String cause) {
    return new Invocation.Outcome(
        nanos * 1e-9, lines.isEmpty() ? cause : cause + ": " + String.join(" ", lines));
  }
}
