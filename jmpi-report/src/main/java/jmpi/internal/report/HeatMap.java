package jmpi.internal.report;

import java.awt.Color;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.xy.DefaultXYZDataset;

/**
 * A square matrix whose cells are shaded by their values.
 *
 * @param labels of the rows, and likewise of the columns
 * @param shadeNames what each of the {@link #SHADES} stands for, from the lightest
 */
public record HeatMap(
    String title,
    String xLabel,
    String yLabel,
    List<String> labels,
    List<Cell> cells,
    List<String> shadeNames)
    implements Chart {
  /** The number of shades. */
  public static final int SHADES = 7;

  private static final List<Color> COLOURS =
      Stream.of(0xF0D264, 0xAED581, 0x6FC2A3, 0x3FA7B8, 0x2A7AB0, 0x284B96, 0x17205C)
          .map(Color::new)
          .toList();
  private static final int MAX_SIDE = 768;
  private static final int MIN_SIDE = 144;
  private static final int CELL_WITH_TEXT = 64;
  private static final int PIXELS_BESIDE = 180;
  private static final int PIXELS_ABOVE = 56;

  /** A cell's text shows where there is room, and its tip when a reader points at it. */
  public record Cell(int row, int column, int shade, String text, String tip) {}

  @Override
  public String toSvg(String idPrefix) {
    DefaultXYZDataset data = new DefaultXYZDataset();
    data.addSeries(
        title,
        new double[][] {
          cells.stream().mapToDouble(Cell::column).toArray(),
          cells.stream().mapToDouble(Cell::row).toArray(),
          cells.stream().mapToDouble(Cell::shade).toArray()
        });
    LookupPaintScale scale = new LookupPaintScale(0, SHADES, Color.WHITE);
    LegendItemCollection legend = new LegendItemCollection();
    for (int shade = SHADES - 1; shade >= 0; shade--) {
      scale.add(shade, COLOURS.get(shade));
      legend.add(new LegendItem(shadeNames.get(shade), COLOURS.get(shade)));
    }
    XYBlockRenderer renderer = new XYBlockRenderer();
    renderer.setPaintScale(scale);

    renderer.setDefaultToolTipGenerator((_, _, item) -> cells.get(item).tip());

    ValueAxis rows = Axes.named(yLabel, labels);
    rows.setInverted(true);
    XYPlot area = new XYPlot(data, Axes.named(xLabel, labels), rows, renderer);
    area.setDomainAxisLocation(AxisLocation.TOP_OR_LEFT);
    area.setDomainGridlinesVisible(false);
    area.setRangeGridlinesVisible(false);
    area.setBackgroundPaint(new Color(0xF3F5F7));
    area.setFixedLegendItems(legend);
    if (CELL_WITH_TEXT * labels.size() <= MAX_SIDE) {
      cells.forEach(cell -> area.addAnnotation(textOf(cell)));
    }

    JFreeChart chart = Svg.chart(null, area);
    chart.setAntiAlias(false); // Or seams would show between the cells.
    chart.getLegend().setPosition(RectangleEdge.RIGHT);
    int side = Math.clamp((long) CELL_WITH_TEXT * labels.size(), MIN_SIDE, MAX_SIDE);
    return Svg.draw(chart, side + PIXELS_BESIDE, side + PIXELS_ABOVE, idPrefix);
  }

  private static XYTextAnnotation textOf(Cell cell) {
    XYTextAnnotation text = new XYTextAnnotation(cell.text(), cell.column(), cell.row());
    text.setFont(Svg.FONT);
    text.setPaint(cell.shade() > SHADES / 2 ? Color.WHITE : Color.BLACK);
    return text;
  }
}
