package jmpi.internal.bench.output;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import jmpi.internal.bench.BenchException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.batik.svggen.SVGIDGenerator;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.w3c.dom.Element;

/** Draws a plot with JFreeChart, as SVG whose text is still text. */
final class SvgPlot {
  private static final int WIDTH = 420;
  private static final int HEIGHT = 320;

  /** More would leave the legend no room for the plot. */
  static final int MAX_LINES = 12;

  static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
  static final Color GRID = new Color(0xE2E5E9);
  static final Stroke DASHES =
      new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 4}, 0);

  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  private static final int[] COLOURS = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9};

  /** Lines differ in their marks too, for printing in grey. */
  private static final List<Shape> MARKS =
      List.of(
          new Ellipse2D.Double(-3, -3, 6, 6),
          new Rectangle2D.Double(-2.7, -2.7, 5.4, 5.4),
          ShapeUtils.createUpTriangle(3.5f),
          ShapeUtils.createDiamond(3.8f),
          ShapeUtils.createDownTriangle(3.5f));

  private SvgPlot() {}

  /** An {@code svg} element whose ids start with a prefix, so that a page can hold many. */
  static String render(Plot plot, String idPrefix) {
    try {
      SVGGraphics2D canvas = canvas(idPrefix);
      int height = Math.max(HEIGHT, BarPlot.height(plot));
      chart(plot).draw(canvas, new Rectangle2D.Double(0, 0, WIDTH, height));
      Element root = canvas.getRoot();
      root.setAttribute("viewBox", "0 0 " + WIDTH + " " + height);
      root.setAttribute("width", Integer.toString(WIDTH));
      root.setAttribute("height", Integer.toString(height));
      StringWriter text = new StringWriter();
      canvas.stream(root, text, false, false);
      String svg = text.toString();
      return svg.substring(svg.indexOf("<svg"))
          .replace("font-family=\"'Dialog'\"", "font-family=\"sans-serif\"");
    } catch (IOException | ParserConfigurationException e) {
      throw new IllegalStateException("cannot draw " + plot.name(), e);
    } catch (LinkageError | InternalError e) {
      throw BenchException.failed(
          "plots need a font, and this Java finds none (%s): install fontconfig and any font, or"
              + " make the report on another machine",
          e);
    }
  }

  private static SVGGraphics2D canvas(String idPrefix) throws ParserConfigurationException {
    SVGGeneratorContext context =
        SVGGeneratorContext.createDefault(
            DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument());
    context.setComment(null);
    context.setPrecision(2);
    context.setIDGenerator(
        new SVGIDGenerator() {
          @Override
          public String generateID(String kind) {
            return super.generateID(idPrefix + "-" + kind);
          }
        });
    return new SVGGraphics2D(context, false);
  }

  private static JFreeChart chart(Plot whole) {
    List<Plot.Line> shown = new ArrayList<>();
    whole.lines().stream().filter(line -> !line.dashed()).limit(MAX_LINES).forEach(shown::add);
    whole.lines().stream().filter(Plot.Line::dashed).forEach(shown::add);
    String title =
        whole.title() + (shown.size() < whole.lines().size() ? " (first " + MAX_LINES + ")" : "");
    Plot plot =
        new Plot(
            whole.name(),
            title,
            whole.xLabel(),
            whole.yLabel(),
            whole.logarithmic(),
            shown,
            whole.names());
    JFreeChart chart =
        new JFreeChart(
            title,
            FONT.deriveFont(Font.BOLD, 13f),
            plot.names().isEmpty() ? lines(plot) : BarPlot.of(plot),
            true);
    chart.setBackgroundPaint(Color.WHITE);
    chart.getLegend().setItemFont(FONT);
    return chart;
  }

  static Color colour(int line) {
    return new Color(COLOURS[line % COLOURS.length]);
  }

  private static XYPlot lines(Plot plot) {
    List<Plot.Mark> marks = plot.lines().stream().flatMap(line -> line.marks().stream()).toList();
    DoubleSummaryStatistics heights = new DoubleSummaryStatistics();
    for (Plot.Mark mark : marks) {
      heights.accept(mark.y() + mark.error());
      // An interval that reaches zero has no end on a logarithmic axis, so it runs off the plot.
      double low = mark.y() - mark.error();
      heights.accept(mark.y() > 0 ? Math.max(low, mark.y() / 2) : low);
    }
    ValueAxis x = Axes.counts(marks.stream().map(Plot.Mark::x).toList(), plot.logarithmic());
    ValueAxis y = Axes.values(heights.getMin(), heights.getMax(), plot.logarithmic());
    x.setLabel(plot.xLabel());
    y.setLabel(plot.yLabel());
    for (ValueAxis axis : List.of(x, y)) {
      axis.setLabelFont(FONT);
      axis.setTickLabelFont(FONT.deriveFont(11f));
    }
    XYPlot area = new XYPlot(dataset(plot, false), x, y, measuredRenderer(plot));
    area.setDataset(1, dataset(plot, true));
    area.setRenderer(1, dashedRenderer());
    area.setDomainGridlinePaint(GRID);
    area.setRangeGridlinePaint(GRID);
    area.setDomainGridlineStroke(new BasicStroke(0.6f));
    area.setRangeGridlineStroke(new BasicStroke(0.6f));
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
      renderer.setSeriesPaint(i, colour(i));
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
    renderer.setDefaultStroke(DASHES);
    return renderer;
  }
}
