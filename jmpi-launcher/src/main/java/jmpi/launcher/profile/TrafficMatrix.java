package jmpi.launcher.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import jmpi.internal.profile.RankProfile.Traffic;
import jmpi.internal.report.HeatMap;
import jmpi.internal.report.HtmlPage;
import jmpi.internal.text.Text;

/** Who sent how much to whom: a row for each sender, darker for more bytes. */
final class TrafficMatrix {
  private final RankAxis axis;
  private final long[][] bytes;
  private final long[][] messages;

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

    LongSummaryStatistics sizes =
        Arrays.stream(bytes)
            .flatMapToLong(Arrays::stream)
            .filter(size -> size > 0)
            .summaryStatistics();
    most = Math.max(1, sizes.getMax());
    // Nearly equal cells must not look as far apart as the scale allows.
    least = Math.max(1, Math.min(sizes.getMin(), most >> HeatMap.SHADES));
  }

  void addTo(HtmlPage page) {
    List<HeatMap.Cell> cells = new ArrayList<>();
    for (int row = 0; row < axis.slots(); row++) {
      for (int column = 0; column < axis.slots(); column++) {
        if (messages[row][column] > 0) {
          cells.add(cell(row, column));
        }
      }
    }
    List<String> shades = IntStream.range(0, HeatMap.SHADES).mapToObj(this::shadeName).toList();
    page.chart(
        new HeatMap(
            "Bytes sent from rank to rank", "to rank", "from rank", axis.labels(), cells, shades));
    if (axis.ranksPerSlot() > 1) {
      page.note("A cell adds up " + axis.ranksPerSlot() + " senders and as many receivers.");
    }
  }

  private HeatMap.Cell cell(int row, int column) {
    String size = Units.size(bytes[row][column]);
    String tip =
        "%s to %s: %s in %s"
            .formatted(
                axis.name(row),
                axis.name(column),
                size,
                Text.count(messages[row][column], "message"));
    double way = Math.log((double) bytes[row][column] / least) / Math.log(2.0 * most / least);
    int shade = Math.clamp((long) (way * HeatMap.SHADES), 0, HeatMap.SHADES - 1);
    return new HeatMap.Cell(row, column, shade, size, tip);
  }

  private String shadeName(int shade) {
    double limit = least * Math.pow(2.0 * most / least, Math.max(1.0, shade) / HeatMap.SHADES);
    return (shade == 0 ? "under " : "from ") + Units.size((long) Math.ceil(limit));
  }
}
