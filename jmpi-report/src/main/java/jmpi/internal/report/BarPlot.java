package jmpi.internal.report;

import java.awt.Color;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.renderer.category.StatisticalBarRenderer;
import org.jfree.data.statistics.DefaultStatisticalCategoryDataset;

/** Bars with error bars. They lie, so that long names have room beside them. */
final class BarPlot {
  private static final int PIXELS_PER_BAR = 9;
  private static final int PIXELS_BETWEEN_NAMES = 9;
  private static final int PIXELS_AROUND = 110;

  private BarPlot() {}

  /** Two hosts may have one name, and must still get a bar each. */
  private record Name(int index, String text) implements Comparable<Name> {
    @Override
    public int compareTo(Name other) {
      return Integer.compare(index, other.index);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  static int height(Plot plot) {
    long sets = plot.lines().stream().filter(line -> !line.dashed()).count();
    long perName = PIXELS_BETWEEN_NAMES + sets * PIXELS_PER_BAR;
    return PIXELS_AROUND + plot.names().size() * (int) perName;
  }

  static CategoryPlot of(Plot plot) {
    DefaultStatisticalCategoryDataset data = new DefaultStatisticalCategoryDataset();
    DoubleSummaryStatistics reach = new DoubleSummaryStatistics();
    List<ValueMarker> levels = new ArrayList<>();
    for (Plot.Line line : plot.lines()) {
      for (Plot.Mark mark : line.marks()) {
        reach.accept(mark.y());
        // A wide interval runs off the plot, and does not dwarf the bars.
        reach.accept(mark.y() + Math.min(mark.error(), Math.abs(mark.y())));
        if (line.dashed()) {
          levels.add(new ValueMarker(mark.y(), Color.DARK_GRAY, Svg.DASHES));
        } else {
          int index = (int) mark.x();
          data.add(mark.y(), mark.error(), line.label(), new Name(index, plot.names().get(index)));
        }
      }
    }
    CategoryAxis names = new CategoryAxis();
    names.setTickLabelFont(Svg.SMALL_FONT);
    names.setMaximumCategoryLabelWidthRatio(0.45f);
    ValueAxis values = Axes.values(plot.yLabel(), reach.getMin(), reach.getMax(), false);
    CategoryPlot area = new CategoryPlot(data, names, values, renderer(data.getRowCount()));
    area.setOrientation(PlotOrientation.HORIZONTAL);
    area.setRangeAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
    area.setRangeGridlinePaint(Svg.GRID);
    area.setRangeGridlineStroke(Svg.GRID_STROKE);
    levels.forEach(area::addRangeMarker);
    return area;
  }

  private static StatisticalBarRenderer renderer(int sets) {
    StatisticalBarRenderer renderer = new StatisticalBarRenderer();
    renderer.setBarPainter(new StandardBarPainter());
    renderer.setErrorIndicatorPaint(Color.BLACK);
    renderer.setMaximumBarWidth(0.15);
    renderer.setItemMargin(0);
    for (int i = 0; i < sets; i++) {
      renderer.setSeriesPaint(i, Svg.colour(i));
    }
    return renderer;
  }
}
