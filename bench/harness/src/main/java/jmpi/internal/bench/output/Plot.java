package jmpi.internal.bench.output;

import java.util.List;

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
    List<String> names) {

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

  /** A value, and the reach of its error bar to each side; 0 draws none. */
  public record Mark(double x, double y, double error) {}

  /** Measured marks, or a dashed line to hold them against, such as the ideal. */
  public record Line(String label, boolean dashed, List<Mark> marks) {}
}
