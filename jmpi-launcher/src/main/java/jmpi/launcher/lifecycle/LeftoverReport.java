package jmpi.launcher.lifecycle;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The messages that ranks never received. They are news only in a job that did not fail. */
public final class LeftoverReport {
  private static final int MOST_WARNINGS = 100;

  private final List<String> warnings = new ArrayList<>();
  private int untold;
  private @Nullable String error;

  void add(boolean fatal, String text) {
    if (fatal) {
      error = error == null ? text : error;
    } else if (warnings.size() < MOST_WARNINGS) {
      warnings.add(text);
    } else {
      untold++;
    }
  }

  public List<String> warnings() {
    List<String> lines = new ArrayList<>(warnings);
    if (untold > 0) {
      lines.add(untold + " more such warnings are left out");
    }
    return lines;
  }

  public Optional<String> error() {
    return Optional.ofNullable(error);
  }
}
