package jmpi.internal.report;

import java.awt.BasicStroke;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYStepRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Values over time, each of which holds until its line's next mark. Both axes include zero. */
public record StepChart(String title, String xLabel, String yLabel, List<Plot.Line> lines)
    implements Chart {
  private static final int WIDTH = 900;
  private static final int HEIGHT = 320;

  @Override
  public String toSvg(String idPrefix) {
    XYSeriesCollection data = new XYSeriesCollection();
    XYStepRenderer renderer = new XYStepRenderer();
    for (Plot.Line line : lines) {
      XYSeries series = new XYSeries(line.label());
      line.marks().forEach(mark -> series.add(mark.x(), mark.y()));
      int index = data.getSeriesCount();
      renderer.setSeriesPaint(index, Svg.colour(index));
      renderer.setSeriesStroke(index, line.dashed() ? Svg.DASHES : new BasicStroke(1.6f));
      data.addSeries(series);
    }
    List<Plot.Mark> marks = lines.stream().flatMap(line -> line.marks().stream()).toList();
    DoubleSummaryStatistics x = marks.stream().mapToDouble(Plot.Mark::x).summaryStatistics();
    DoubleSummaryStatistics y = marks.stream().mapToDouble(Plot.Mark::y).summaryStatistics();
    XYPlot area =
        new XYPlot(
            data,
            Axes.values(xLabel, x.getMin(), x.getMax(), false),
            Axes.values(yLabel, y.getMin(), y.getMax(), false),
            renderer);
    Svg.addGrid(area);
    return Svg.draw(Svg.chart(title, area), WIDTH, HEIGHT, idPrefix);
  }
}
