package jmpi.internal.report;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StackedXYBarRenderer;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.data.xy.CategoryTableXYDataset;

/**
 * Columns that each add up some parts, and a dashed level to hold them against.
 *
 * @param parts their names, from the bottom up
 */
public record StackedColumns(
    String title,
    String xLabel,
    String yLabel,
    List<String> parts,
    List<Column> columns,
    String levelName,
    double level)
    implements Chart {
  private static final int MAX_WIDTH = 1100;
  private static final int HEIGHT = 320;
  private static final int PIXELS_PER_COLUMN = 90;
  private static final int PIXELS_AROUND = 340;

  /** A column's label, the height of each part, and what a reader sees who points at it. */
  public record Column(String label, List<Double> heights, String tip) {}

  @Override
  public String toSvg(String idPrefix) {
    CategoryTableXYDataset data = new CategoryTableXYDataset();
    double highest = 0;
    for (int x = 0; x < columns.size(); x++) {
      List<Double> heights = columns.get(x).heights();
      for (int part = 0; part < parts.size(); part++) {
        data.add(x, heights.get(part), parts.get(part));
      }
      highest = Math.max(highest, heights.stream().mapToDouble(height -> height).sum());
    }
    StackedXYBarRenderer renderer = new StackedXYBarRenderer(0.2);
    renderer.setBarPainter(new StandardXYBarPainter());
    renderer.setShadowVisible(false);
    renderer.setDefaultToolTipGenerator((_, _, item) -> columns.get(item).tip());
    IntStream.range(0, parts.size()).forEach(i -> renderer.setSeriesPaint(i, Svg.colour(i)));

    XYPlot area =
        new XYPlot(
            data,
            Axes.named(xLabel, columns.stream().map(Column::label).toList()),
            Axes.values(yLabel, 0, highest, false),
            renderer);
    area.setDomainGridlinesVisible(false);
    Svg.addGrid(area);
    area.addRangeMarker(new ValueMarker(level, Color.BLACK, Svg.DASHES));
    LegendItemCollection legend = area.getLegendItems();
    Line2D dash = new Line2D.Double(-12, 0, 12, 0);
    legend.add(new LegendItem(levelName, null, null, null, dash, Svg.DASHES, Color.BLACK));
    area.setFixedLegendItems(legend);

    int width = Math.min(MAX_WIDTH, PIXELS_AROUND + PIXELS_PER_COLUMN * columns.size());
    return Svg.draw(Svg.chart(null, area), width, HEIGHT, idPrefix);
  }
}
