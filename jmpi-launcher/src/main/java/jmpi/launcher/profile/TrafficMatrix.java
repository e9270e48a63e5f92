package jmpi.launcher.profile;

import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import jmpi.internal.profile.RankProfile.Traffic;

/** Who sent how much to whom: a row for each sender, darker for more bytes. */
final class TrafficMatrix {
  private static final List<String> SHADES =
      List.of("#f0d264", "#aed581", "#6fc2a3", "#3fa7b8", "#2a7ab0", "#284b96", "#17205c");

  private static final int LEFT = 64;
  private static final int TOP = 48;
  private static final int MAX_SIDE = 768;
  private static final int MAX_CELL = 72;
  private static final int LEGEND_WIDTH = 190;

  /** A cell this wide has room for its figure. */
  private static final int LABELLED_CELL = 60;

  private final RankAxis axis;
  private final long[][] bytes;
  private final long[][] messages;
  private final int cell;
  private final long least;
  private final long most;

  TrafficMatrix(JobProfile job) {
    IntStream receivers =
        job.ranks.stream()
            .flatMap(rank -> rank.profile().traffic().stream())
            .mapToInt(Traffic::peer);
    axis = new RankAxis(IntStream.concat(job.ranks.stream().mapToInt(Rank::number), receivers));
    bytes = new long[axis.slots()][axis.slots()];
    messages = new long[axis.slots()][axis.slots()];
    for (Rank rank : job.ranks) {
      int row = axis.slotOf(rank.number());
      for (Traffic traffic : rank.profile().traffic()) {
        bytes[row][axis.slotOf(traffic.peer())] += traffic.bytes();
        messages[row][axis.slotOf(traffic.peer())] += traffic.messages();
      }
    }
    cell = Math.min(MAX_CELL, MAX_SIDE / axis.slots());
    LongSummaryStatistics sizes =
        Arrays.stream(bytes)
            .flatMapToLong(Arrays::stream)
            .filter(size -> size > 0)
            .summaryStatistics();
    most = Math.max(1, sizes.getMax());
    // Nearly equal cells must not look as far apart as the scale allows.
    least = Math.max(1, Math.min(sizes.getMin(), most >> SHADES.size()));
  }

  void draw(Markup page) {
    int side = cell * axis.slots();
    int width = LEFT + side + LEGEND_WIDTH;
    int height = TOP + Math.max(side, 22 * SHADES.size()) + 8;
    page.open(
        "svg",
        "id",
        "traffic",
        "viewBox",
        "0 0 " + width + " " + height,
        "width",
        width,
        "role",
        "img",
        "aria-label",
        "Bytes sent from rank to rank");
    page.rectangle(LEFT, TOP, side, side, "#f3f5f7", "");
    page.label(LEFT + side / 2.0, 16, "middle", "to rank");
    page.open("g", "transform", "rotate(-90)")
        .label(-TOP - side / 2.0, 16, "middle", "from rank")
        .close("g");
    for (int slot = 0; slot < axis.slots(); slot += axis.labelStep()) {
      page.label(LEFT + (slot + 0.5) * cell, TOP - 8, "middle", axis.label(slot));
      page.label(LEFT - 8, TOP + (slot + 0.5) * cell + 4, "end", axis.label(slot));
    }
    page.open("g", "class", "cells");
    for (int row = 0; row < axis.slots(); row++) {
      for (int column = 0; column < axis.slots(); column++) {
        if (messages[row][column] > 0) {
          cell(page, row, column);
        }
      }
    }
    page.close("g");
    legend(page, LEFT + side + 24);
    page.close("svg");
    if (axis.ranksPerSlot() > 1) {
      page.element(
          "p",
          "A cell adds up " + axis.ranksPerSlot() + " senders and as many receivers.",
          "class",
          "note");
    }
  }

  private void cell(Markup page, int row, int column) {
    String size = Units.size(bytes[row][column]);
    String tip =
        axis.name(row)
            + " to "
            + axis.name(column)
            + ": "
            + size
            + " in "
            + Units.count(messages[row][column], "message");
    double way = Math.log((double) bytes[row][column] / least) / Math.log(2.0 * most / least);
    int shade = Math.clamp((long) (way * SHADES.size()), 0, SHADES.size() - 1);
    int x = LEFT + column * cell;
    int y = TOP + row * cell;
    int inner = cell >= LABELLED_CELL / 4 ? cell - 1 : cell;
    page.rectangle(x, y, inner, inner, SHADES.get(shade), tip);
    if (cell >= LABELLED_CELL) {
      page.open("g", "class", shade > SHADES.size() / 2 ? "on-dark" : "on-light");
      page.label(x + cell / 2.0, y + cell / 2.0 + 4, "middle", size).close("g");
    }
  }

  private void legend(Markup page, int x) {
    for (int shade = 0; shade < SHADES.size(); shade++) {
      int y = TOP + 22 * (SHADES.size() - 1 - shade);
      double limit = least * Math.pow(2.0 * most / least, Math.max(1.0, shade) / SHADES.size());
      page.rectangle(x, y, 18, 18, SHADES.get(shade), "");
      page.label(
          x + 26,
          y + 14,
          "start",
          (shade == 0 ? "under " : "from ") + Units.size((long) Math.ceil(limit)));
    }
  }
}
