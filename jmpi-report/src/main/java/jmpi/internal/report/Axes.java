package jmpi.internal.report;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import jmpi.internal.text.Text;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.LogarithmicAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/** Axes whose ticks are the counts that were run, and round values. */
final class Axes {
  private static final double MARGIN = 1.08;
  private static final int PIXELS_PER_DIGIT = 7;
  private static final int PIXELS_BETWEEN_LABELS = 6;
  private static final int PIXELS_PER_LINE = 14;
  private static final int MAX_NAMES = 16;

  private Axes() {}

  /** A horizontal axis with a tick at each count that there is room for. */
  static ValueAxis counts(String title, List<Double> counts, boolean logarithmic) {
    NavigableSet<Double> ticks = new TreeSet<>(counts);
    if (logarithmic) {
      return titled(
          title, new LogTicks(List.copyOf(ticks), ticks.first() / MARGIN, ticks.last() * MARGIN));
    }
    ValueAxis axis = new LinearTicks(List.copyOf(ticks), Axes::label);
    double margin = Math.max(ticks.last() - ticks.first(), 1) * 0.04;
    axis.setRange(ticks.first() - margin, ticks.last() + margin);
    return titled(title, axis);
  }

  /** A vertical axis; a linear one includes zero. */
  static ValueAxis values(String title, double least, double most, boolean logarithmic) {
    if (!logarithmic) {
      NumberAxis axis = new NumberAxis();
      axis.setStandardTickUnits(NumberAxis.createStandardTickUnits(Locale.ROOT));
      axis.setNumberFormatOverride(NumberFormat.getNumberInstance(Locale.ROOT));
      axis.setRange(Math.min(0, least * MARGIN), most > 0 ? most * MARGIN : 1);
      return titled(title, axis);
    }
    double span = most / least;
    int[] tenths =
        span > 1000
            ? new int[] {10}
            : span > 6
                ? new int[] {10, 20, 50}
                : new int[] {10, 12, 15, 20, 25, 30, 40, 50, 60, 80};
    List<Double> ticks = new ArrayList<>();
    for (int power = (int) Math.log10(least) - 2; power <= Math.log10(most) + 1; power++) {
      for (int tenth : tenths) {
        ticks.add(BigDecimal.valueOf(tenth).scaleByPowerOfTen(power - 1).doubleValue());
      }
    }
    return titled(title, new LogTicks(ticks, least / MARGIN / MARGIN, most * MARGIN * MARGIN));
  }

  /** An axis of things at 0, 1, 2 and so on, of which up to 16 have their names shown. */
  static ValueAxis named(String title, List<String> names) {
    int step = Integer.highestOneBit(2 * Math.ceilDiv(names.size(), MAX_NAMES) - 1);
    List<Double> ticks = Stream.iterate(0.0, at -> at < names.size(), at -> at + step).toList();
    ValueAxis axis = new LinearTicks(ticks, at -> names.get((int) at));
    axis.setRange(-0.5, names.size() - 0.5);
    return titled(title, axis);
  }

  private static ValueAxis titled(String title, ValueAxis axis) {
    axis.setLabel(title);
    axis.setLabelFont(Svg.FONT);
    axis.setTickLabelFont(Svg.SMALL_FONT);
    return axis;
  }

  /** The ticks in range, from the highest down, less those whose labels would collide. */
  private static List<NumberTick> place(
      List<Double> values,
      DoubleFunction<String> labels,
      ValueAxis axis,
      Rectangle2D area,
      RectangleEdge edge) {
    boolean horizontal = RectangleEdge.isTopOrBottom(edge);
    TextAnchor across =
        edge.equals(RectangleEdge.TOP) ? TextAnchor.BOTTOM_CENTER : TextAnchor.TOP_CENTER;
    TextAnchor anchor = horizontal ? across : TextAnchor.CENTER_RIGHT;
    List<NumberTick> ticks = new ArrayList<>();
    double lastPosition = Double.POSITIVE_INFINITY;
    double lastReach = 0;
    for (double value : values.reversed()) {
      String label = labels.apply(value);
      double position = axis.valueToJava2D(value, area, edge);
      double reach =
          (horizontal ? label.length() * PIXELS_PER_DIGIT + PIXELS_BETWEEN_LABELS : PIXELS_PER_LINE)
              / 2.0;
      if (axis.getRange().contains(value)
          && Math.abs(position - lastPosition) >= reach + lastReach) {
        ticks.add(new NumberTick(value, label, anchor, anchor, 0));
        lastPosition = position;
        lastReach = reach;
      }
    }
    return ticks;
  }

  private static String label(double value) {
    if (value >= 1 << 20 && value % (1 << 20) == 0) {
      return Text.plain(value / (1 << 20)) + "Mi";
    }
    return value > 1 << 13 && value % 1024 == 0
        ? Text.plain(value / 1024) + "Ki"
        : Text.plain(value);
  }

  @SuppressWarnings("serial")
  private static final class LinearTicks extends NumberAxis {
    private final List<Double> values;
    private final DoubleFunction<String> labels;

    LinearTicks(List<Double> values, DoubleFunction<String> labels) {
      this.values = values;
      this.labels = labels;
    }

    @Override
    public List<NumberTick> refreshTicks(
        Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
      return place(values, labels, this, area, edge);
    }
  }

  @SuppressWarnings("serial")
  private static final class LogTicks extends LogarithmicAxis {
    private final List<Double> values;

    LogTicks(List<Double> values, double least, double most) {
      super("");
      this.values = values;
      setRange(least, most);
    }

    /** The library bends the scale below 10 unless it is told of small values. */
    @Override
    protected double switchedLog10(double value) {
      return Math.log10(value);
    }

    @Override
    public List<NumberTick> refreshTicks(
        Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
      return place(values, Axes::label, this, area, edge);
    }
  }
}
