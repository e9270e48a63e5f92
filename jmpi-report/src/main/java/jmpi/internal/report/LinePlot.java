package jmpi.internal.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** Lines through marks with error bars. */
final class LinePlot {
  /** Lines differ in their marks too, for printing in grey. */
  private static final List<Shape> MARKS =
      List.of(
          new Ellipse2D.Double(-3, -3, 6, 6),
          new Rectangle2D.Double(-2.7, -2.7, 5.4, 5.4),
          ShapeUtils.createUpTriangle(3.5f),
          ShapeUtils.createDiamond(3.8f),
          ShapeUtils.createDownTriangle(3.5f));

  private LinePlot() {}

  static XYPlot of(Plot plot) {
    List<Plot.Mark> marks = plot.lines().stream().flatMap(line -> line.marks().stream()).toList();
    DoubleSummaryStatistics heights = new DoubleSummaryStatistics();
    for (Plot.Mark mark : marks) {
      heights.accept(mark.y() + mark.error());
      // An interval that reaches zero has no end on a logarithmic axis, so it runs off the plot.
      double low = mark.y() - mark.error();
      heights.accept(mark.y() > 0 ? Math.max(low, mark.y() / 2) : low);
    }
    List<Double> counts = marks.stream().map(Plot.Mark::x).toList();
    ValueAxis x = Axes.counts(plot.xLabel(), counts, plot.logarithmic());
    ValueAxis y =
        Axes.values(plot.yLabel(), heights.getMin(), heights.getMax(), plot.logarithmic());
    XYPlot area = new XYPlot(dataset(plot, false), x, y, measuredRenderer(plot));
    area.setDataset(1, dataset(plot, true));
    area.setRenderer(1, dashedRenderer());
    Svg.addGrid(area);
    return area;
  }

  private static YIntervalSeriesCollection dataset(Plot plot, boolean dashed) {
    YIntervalSeriesCollection dataset = new YIntervalSeriesCollection();
    for (Plot.Line line : plot.lines().stream().filter(l -> l.dashed() == dashed).toList()) {
      YIntervalSeries series = new YIntervalSeries(line.label());
      for (Plot.Mark mark : line.marks()) {
        double floor = plot.logarithmic() ? mark.y() / 100 : Double.NEGATIVE_INFINITY;
        double low = Math.max(mark.y() - mark.error(), floor);
        series.add(mark.x(), mark.y(), low, mark.y() + mark.error());
      }
      dataset.addSeries(series);
    }
    return dataset;
  }

  private static XYErrorRenderer measuredRenderer(Plot plot) {
    XYErrorRenderer renderer = new XYErrorRenderer();
    renderer.setDrawXError(false);
    renderer.setErrorStroke(new BasicStroke(1));
    renderer.setCapLength(5);
    renderer.setDefaultLinesVisible(true);
    for (int i = 0; i < plot.lines().size(); i++) {
      renderer.setSeriesPaint(i, Svg.colour(i));
      renderer.setSeriesStroke(i, new BasicStroke(1.6f));
      renderer.setSeriesShape(i, MARKS.get(i % MARKS.size()));
    }
    return renderer;
  }

  private static XYLineAndShapeRenderer dashedRenderer() {
    XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, false);
    renderer.setDrawSeriesLineAsPath(true);
    renderer.setAutoPopulateSeriesPaint(false);
    renderer.setAutoPopulateSeriesStroke(false);
    renderer.setDefaultPaint(Color.GRAY);
    renderer.setDefaultStroke(Svg.DASHES);
    return renderer;
  }
}
