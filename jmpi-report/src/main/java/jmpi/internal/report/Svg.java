package jmpi.internal.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Stroke;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.StringWriter;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import jmpi.internal.text.Text;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.batik.svggen.SVGIDGenerator;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.entity.ChartEntity;
import org.jfree.chart.entity.XYItemEntity;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.text.TextUtils;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** The look that all charts share, and JFreeChart's drawing as SVG whose text is still text. */
final class Svg {
  static final Font FONT = new BrowserFont(Font.PLAIN, 12);
  static final Font SMALL_FONT = new BrowserFont(Font.PLAIN, 11);
  static final Color GRID = new Color(0xE2E5E9);
  static final Stroke GRID_STROKE = new BasicStroke(0.6f);
  static final Stroke DASHES =
      new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 4}, 0);

  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  private static final int[] COLOURS = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9};

  private Svg() {}

  static Color colour(int series) {
    return new Color(COLOURS[series % COLOURS.length]);
  }

  static void addGrid(XYPlot area) {
    area.setDomainGridlinePaint(GRID);
    area.setRangeGridlinePaint(GRID);
    area.setDomainGridlineStroke(GRID_STROKE);
    area.setRangeGridlineStroke(GRID_STROKE);
  }

  /** A plot with its legend, and perhaps a title. */
  static JFreeChart chart(@Nullable String title, Plot plot) {
    JFreeChart chart = new JFreeChart(title, new BrowserFont(Font.BOLD, 13), plot, true);
    chart.setBackgroundPaint(Color.WHITE);
    chart.getLegend().setItemFont(FONT);
    return chart;
  }

  static String draw(JFreeChart chart, int width, int height, String idPrefix) {
    try {
      TextUtils.setUseDrawRotatedStringWorkaround(false); // It turns text into a font's outlines.
      SVGGraphics2D canvas = canvas(idPrefix);
      ChartRenderingInfo drawn = new ChartRenderingInfo();
      chart.draw(canvas, new Rectangle2D.Double(0, 0, width, height), drawn);
      Element root = canvas.getRoot();
      root.setAttribute("viewBox", "0 0 " + width + " " + height);
      root.setAttribute("width", Integer.toString(width));
      root.setAttribute("height", Integer.toString(height));
      for (Object entity : drawn.getEntityCollection().getEntities()) {
        if (entity instanceof XYItemEntity item && item.getToolTipText() != null) {
          addTip(root, item);
        }
      }
      StringWriter text = new StringWriter();
      canvas.stream(root, text, false, false);
      return text.toString().substring(text.getBuffer().indexOf("<svg"));
    } catch (IOException | ParserConfigurationException e) {
      throw new IllegalStateException("cannot draw a chart", e);
    }
  }

  /** Covers an item with a clear rectangle, whose title a browser shows under the pointer. */
  private static void addTip(Element root, ChartEntity item) {
    Rectangle2D area = item.getArea().getBounds2D();
    Element cover = child(root, "rect");
    cover.setAttribute("x", Text.format("%.1f", area.getX()));
    cover.setAttribute("y", Text.format("%.1f", area.getY()));
    cover.setAttribute("width", Text.format("%.1f", area.getWidth()));
    cover.setAttribute("height", Text.format("%.1f", area.getHeight()));
    cover.setAttribute("opacity", "0");
    child(cover, "title").setTextContent(item.getToolTipText());
  }

  private static Element child(Element parent, String tag) {
    Element child = parent.getOwnerDocument().createElementNS(parent.getNamespaceURI(), tag);
    parent.appendChild(child);
    return child;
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
    SVGGeneratorContext.GraphicContextDefaults defaults =
        new SVGGeneratorContext.GraphicContextDefaults();
    defaults.setFont(FONT);
    context.setGraphicContextDefaults(defaults);
    return new SVGGraphics2D(context, false) {
      @Override
      public FontMetrics getFontMetrics(Font font) {
        return new BrowserFont.Metrics(font);
      }
    };
  }
}
