package jmpi.launcher.profile;

/** Builds HTML and SVG. Whatever is not given as a tag is escaped. */
final class Markup {
  private final StringBuilder out = new StringBuilder();

  /** Opens an element. Attributes come as name, value, name, value. */
  Markup open(String tag, Object... attributes) {
    out.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      Object value =
          attributes[i + 1] instanceof Double d ? Math.round(d * 100) / 100.0 : attributes[i + 1];
      out.append(' ')
          .append(attributes[i])
          .append("=\"")
          .append(escape(value.toString()))
          .append('"');
    }
    out.append('>');
    return this;
  }

  Markup close(String... tags) {
    for (String tag : tags) {
      out.append("</").append(tag).append('>');
    }
    return this;
  }

  Markup text(String text) {
    out.append(escape(text));
    return this;
  }

  /** An element that holds only text. */
  Markup element(String tag, String text, Object... attributes) {
    return open(tag, attributes).text(text).close(tag);
  }

  Markup rectangle(double x, double y, double width, double height, String fill, String tip) {
    open("rect", "x", x, "y", y, "width", width, "height", height, "fill", fill);
    return (tip.isEmpty() ? this : element("title", tip)).close("rect");
  }

  /** Text in a picture, whose anchor is start, middle or end. */
  Markup label(double x, double y, String anchor, String text) {
    return element("text", text, "x", x, "y", y, "text-anchor", anchor);
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
