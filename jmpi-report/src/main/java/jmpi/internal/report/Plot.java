package jmpi.internal.report;

import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.JFreeChart;

/**
 * Lines over one axis of counts, such as ranks or bytes; or bars over names.
 *
 * @param name the stem of the plot's file name
 * @param logarithmic whether both axes are
 * @param names if there are any, each line is a set of bars, and a mark's x is an index of these
 */
public record Plot(
    String name,
    String title,
    String xLabel,
    String yLabel,
    boolean logarithmic,
    List<Line> lines,
    List<String> names)
    implements Chart {
  private static final int WIDTH = 420;
  private static final int HEIGHT = 320;

  /** More would leave the legend no room for the plot. */
  private static final int MAX_LINES = 12;

  /** A plot of lines. */
  public Plot(
      String name,
      String title,
      String xLabel,
      String yLabel,
      boolean logarithmic,
      List<Line> lines) {
    this(name, title, xLabel, yLabel, logarithmic, lines, List.of());
  }

  /** A plot of bars. A dashed line's first mark gives a level to hold them against. */
  public static Plot bars(
      String name, String title, String label, List<String> names, List<Line> lines) {
    return new Plot(name, title, "", label, false, lines, names);
  }

  @Override
  public String toSvg(String idPrefix) {
    List<Line> kept = new ArrayList<>();
    lines.stream().filter(line -> !line.dashed()).limit(MAX_LINES).forEach(kept::add);
    lines.stream().filter(Line::dashed).forEach(kept::add);
    String heading = title + (kept.size() < lines.size() ? " (first " + MAX_LINES + ")" : "");
    Plot shown = new Plot(name, heading, xLabel, yLabel, logarithmic, kept, names);
    JFreeChart chart = Svg.chart(heading, names.isEmpty() ? LinePlot.of(shown) : BarPlot.of(shown));
    return Svg.draw(chart, WIDTH, Math.max(HEIGHT, BarPlot.height(shown)), idPrefix);
  }

  /** A value, and the reach of its error bar to each side; 0 draws none. */
  public record Mark(double x, double y, double error) {}

  /** Measured marks, or a dashed line to hold them against, such as the ideal. */
  public record Line(String label, boolean dashed, List<Mark> marks) {}
}
