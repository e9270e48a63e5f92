package jmpi.internal.bench.output;

import java.util.List;

/**
 * Lines over one axis of counts, such as ranks or bytes.
 *
 * @param name the stem of the plot's file name
 * @param logarithmic whether both axes are
 */
public record Plot(
    String name,
    String title,
    String xLabel,
    String yLabel,
    boolean logarithmic,
    List<Line> lines) {

  /** A value, and the reach of its error bar to each side; 0 draws none. */
  public record Mark(double x, double y, double error) {}

  /** Measured marks, or a dashed line to hold them against, such as the ideal. */
  public record Line(String label, boolean dashed, List<Mark> marks) {}
}
