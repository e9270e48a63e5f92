package jmpi.miniapps.common;

import java.util.HashMap;
import java.util.Map;
import jmpi.Malleable;
import jmpi.internal.text.Arguments;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;

/** The sizes that {@code --resize-at ITERATION:RANKS,...} tells a malleable miniapp to ask for. */
public final class ResizePlan {
  private static final String OPTION = "--resize-at";
  private static final int MOST_RANKS = 1 << 16;

  private final Map<Integer, Integer> ranksAfter = new HashMap<>();

  private ResizePlan() {}

  /** Takes the option, if it is there. Throws a {@link CommandException} for a bad value. */
  public static ResizePlan take(Arguments arguments) {
    ResizePlan plan = new ResizePlan();
    arguments.value(OPTION).ifPresent(plan::parse);
    return plan;
  }

  private void parse(String text) {
    for (String entry : text.split(",", -1)) {
      String[] parts = entry.split(":", -1);
      if (parts.length != 2) {
        throw CommandException.badInput(OPTION + " takes ITERATION:RANKS,..., not '" + text + "'");
      }
      int iteration =
          (int) Numbers.whole(parts[0].strip(), 1, Integer.MAX_VALUE, OPTION + "'s iteration");
      int ranks = (int) Numbers.whole(parts[1].strip(), 1, MOST_RANKS, OPTION + "'s ranks");
      if (ranksAfter.put(iteration, ranks) != null) {
        throw CommandException.badInput(OPTION + " names iteration " + iteration + " twice");
      }
    }
  }

  /** Asks for the size that is planned after this iteration, if any. */
  public void request(Malleable job, int iteration) {
    Integer ranks = ranksAfter.get(iteration);
    if (ranks != null) {
      job.requestSize(ranks);
    }
  }
}
