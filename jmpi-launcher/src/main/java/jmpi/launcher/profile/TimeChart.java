package jmpi.launcher.profile;

import java.util.stream.IntStream;
import jmpi.internal.profile.RankProfile;

/** A column for each rank: its time outside MPI, and on top of that its time in MPI. */
final class TimeChart {
  private static final String OUTSIDE = "#0072b2";
  private static final String INSIDE = "#e69f00";
  private static final int WIDTH = 1100;
  private static final int LEFT = 70;
  private static final int TOP = 34;
  private static final int HEIGHT = 220;
  private static final int MAX_SLOT_WIDTH = 90;
  private static final int GRID_LINES = 4;

  private final JobProfile job;
  private final RankAxis axis;
  private final double[] outside;
  private final double[] inside;
  private final double slotWidth;
  private final double longest;

  TimeChart(JobProfile job) {
    this.job = job;
    axis = new RankAxis(job.ranks.stream().mapToInt(Rank::number));
    outside = new double[axis.slots()];
    inside = new double[axis.slots()];
    int[] sharers = new int[axis.slots()];
    job.ranks.forEach(rank -> sharers[axis.slotOf(rank.number())]++);
    for (Rank rank : job.ranks) {
      int slot = axis.slotOf(rank.number());
      outside[slot] += (double) rank.profile().outsideNanos() / sharers[slot];
      inside[slot] += (double) rank.profile().insideNanos() / sharers[slot];
    }
    slotWidth = Math.min(MAX_SLOT_WIDTH, (WIDTH - LEFT - 10.0) / axis.slots());
    longest =
        IntStream.range(0, axis.slots())
            .mapToDouble(i -> outside[i] + inside[i])
            .reduce(1, Math::max);
  }

  void draw(Markup page) {
    page.open(
        "svg",
        "id",
        "time",
        "viewBox",
        "0 0 " + WIDTH + " " + (TOP + HEIGHT + 46),
        "role",
        "img",
        "aria-label",
        "Time in and outside MPI, by rank");
    double width = slotWidth * axis.slots();
    for (int line = 0; line <= GRID_LINES; line++) {
      double nanos = longest * line / GRID_LINES;
      page.rectangle(LEFT, y(nanos), width, 1, "#d5d9e0", "");
      page.label(LEFT - 8, y(nanos) + 4, "end", line == 0 ? "0" : Units.time(Math.round(nanos)));
    }
    for (int slot = 0; slot < axis.slots(); slot++) {
      column(page, slot);
    }
    String unit =
        axis.ranksPerSlot() == 1
            ? "rank"
            : "rank (a column is the mean of " + axis.ranksPerSlot() + ")";
    page.label(LEFT + width / 2, TOP + HEIGHT + 38, "middle", unit);
    dashes(page, LEFT, y((double) job.mean(RankProfile::outsideNanos)), width);
    legend(page);
    page.close("svg");
  }

  private void column(Markup page, int slot) {
    double x = LEFT + (slot + 0.1) * slotWidth;
    double middle = y(outside[slot]);
    double top = y(outside[slot] + inside[slot]);
    String tip =
        axis.name(slot)
            + ": "
            + Units.time(Math.round(outside[slot]))
            + " outside MPI, "
            + Units.time(Math.round(inside[slot]))
            + " in MPI";
    page.rectangle(x, middle, 0.8 * slotWidth, y(0) - middle, OUTSIDE, tip);
    page.rectangle(x, top, 0.8 * slotWidth, middle - top, INSIDE, tip);
    if (slot % axis.labelStep() == 0) {
      page.label(x + 0.4 * slotWidth, y(0) + 18, "middle", axis.label(slot));
    }
  }

  private static void legend(Markup page) {
    page.rectangle(LEFT, 4, 14, 14, OUTSIDE, "").label(LEFT + 20, 16, "start", "outside MPI");
    page.rectangle(LEFT + 130, 4, 14, 14, INSIDE, "").label(LEFT + 150, 16, "start", "in MPI");
    dashes(page, LEFT + 225, 11, 28);
    page.label(LEFT + 260, 16, "start", "mean time outside MPI");
  }

  private static void dashes(Markup page, double x, double y, double width) {
    page.element("line", "", "class", "mean", "x1", x, "x2", x + width, "y1", y, "y2", y);
  }

  private double y(double nanos) {
    return TOP + HEIGHT * (1 - nanos / longest);
  }
}
