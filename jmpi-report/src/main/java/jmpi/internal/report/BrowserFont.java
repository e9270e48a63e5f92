package jmpi.internal.report;

import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.font.FontRenderContext;
import java.awt.font.LineMetrics;
import java.awt.geom.Rectangle2D;
import java.text.AttributedCharacterIterator.Attribute;
import java.util.Map;

/**
 * The sans-serif font of whoever looks at a chart, with estimated measures. Measuring one of this
 * machine's fonts would be no more right, and cluster nodes and container images often have none.
 */
@SuppressWarnings("serial")
final class BrowserFont extends Font {
  private static final float ASCENT = 0.93f;
  private static final float DESCENT = 0.24f;

  BrowserFont(int style, int size) {
    // In lower case, since JFreeChart would keep its own font if this one equalled it.
    super("sansserif", style, size);
  }

  @Override
  public String getFamily() {
    return SANS_SERIF;
  }

  @Override
  public Font deriveFont(Map<? extends Attribute, ?> attributes) {
    return this; // Batik derives a font only to ask for its family.
  }

  @Override
  public LineMetrics getLineMetrics(String text, FontRenderContext context) {
    return new Line(getSize2D());
  }

  /** Widths are near those of DejaVu Sans, the widest of the usual choices. */
  static final class Metrics extends FontMetrics {
    Metrics(Font font) {
      super(font);
    }

    @Override
    public int stringWidth(String text) {
      double ems = text.chars().mapToDouble(Metrics::ems).sum();
      return (int) Math.ceil(ems * font.getSize() * (font.isBold() ? 1.14 : 1));
    }

    private static double ems(int letter) {
      if (" fijlrtI.,:;'()[]-/|".indexOf(letter) >= 0) {
        return 0.35;
      }
      if (letter >= '\u2e80' || "mwMW%@".indexOf(letter) >= 0) {
        return 1;
      }
      return Character.isUpperCase(letter) ? 0.72 : 0.64;
    }

    @Override
    public int getAscent() {
      return Math.round(ASCENT * font.getSize());
    }

    @Override
    public int getDescent() {
      return Math.round(DESCENT * font.getSize());
    }

    @Override
    public Rectangle2D getStringBounds(String text, Graphics graphics) {
      return new Rectangle2D.Double(0, -getAscent(), stringWidth(text), getHeight());
    }

    @Override
    public LineMetrics getLineMetrics(String text, Graphics graphics) {
      return new Line(font.getSize2D());
    }
  }

  private static final class Line extends LineMetrics {
    private final float size;

    Line(float size) {
      this.size = size;
    }

    @Override
    public float getAscent() {
      return ASCENT * size;
    }

    @Override
    public float getDescent() {
      return DESCENT * size;
    }

    @Override
    public float getHeight() {
      return getAscent() + getDescent();
    }

    @Override
    public float getLeading() {
      return 0;
    }

    @Override
    public int getNumChars() {
      return 0;
    }

    @Override
    public int getBaselineIndex() {
      return 0;
    }

    @Override
    public float getStrikethroughOffset() {
      return 0;
    }

    @Override
    public float getStrikethroughThickness() {
      return 0;
    }

    @Override
    public float getUnderlineOffset() {
      return 0;
    }

    @Override
    public float getUnderlineThickness() {
      return 0;
    }

    @Override
    public float[] getBaselineOffsets() {
      return new float[] {0};
    }
  }
}
