package jmpi.internal.report;

import java.util.List;
import jmpi.internal.text.Table;

/** One page that needs no other file, no network and no script. All text is escaped. */
public final class HtmlPage {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <link rel="icon" href="data:,">
      <style>
      body { font: 15px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff;
        max-width: 1260px; margin: 2rem auto; padding: 0 1rem; }
      h1 { font-size: 1.5rem; overflow-wrap: anywhere; }
      h2 { font-size: 1.15rem; margin: 1.6rem 0 .5rem; }
      p { max-width: 60rem; margin: .4rem 0; overflow-wrap: anywhere; }
      summary { cursor: pointer; margin: .5rem 0; }
      figure { margin: 0; break-inside: avoid; }
      svg { display: block; max-width: 100%; height: auto; }
      .plots { display: flex; flex-wrap: wrap; gap: .5rem; margin-top: 2rem; padding-top: 1.5rem;
        border-top: 1px solid #ccd; }
      .plots figure { flex: 1 1 320px; max-width: 480px; }
      .plots svg { width: 100%; }
      .table { overflow-x: auto; margin: .6rem 0; }
      table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
      th, td { padding: .15rem .6rem; text-align: left; white-space: nowrap; }
      th { border-bottom: 1px solid; }
      tbody tr:nth-child(even) { background: #f3f5f7; }
      .number { text-align: right; }
      .warning { color: #8a4600; }
      .note { color: #454c54; font-size: 14px; }
      footer { margin-top: 2rem; padding-top: .5rem; border-top: 1px solid #ccd; }
      </style>
      """;

  private final StringBuilder out = new StringBuilder(HEAD);
  private int chartCount;

  /** Starts a page with its heading. */
  public HtmlPage(String title) {
    element("title", "", title);
    out.append("</head>\n<body>\n");
    element("h1", "", title);
  }

  static String render(Document document) {
    HtmlPage page = new HtmlPage(document.title());
    document.warnings().forEach(page::warning);
    for (Document.Section section : document.sections()) {
      // Plots come before the heading, since they may also show the sections that follow.
      if (!section.plots().isEmpty()) {
        page.within("div", "plots", () -> section.plots().forEach(page::chart));
      }
      page.heading(section.title());
      page.table(section.table().withoutEmptyColumns());
      section.warnings().forEach(page::warning);
    }
    page.within("footer", "", () -> document.notes().forEach(page::note));
    return page.toString();
  }

  public void heading(String text) {
    element("h2", "", text);
  }

  public void paragraph(String text) {
    element("p", "", text);
  }

  public void warning(String text) {
    element("p", "warning", text);
  }

  /** A paragraph in small print. */
  public void note(String text) {
    element("p", "note", text);
  }

  public void chart(Chart chart) {
    out.append("<figure role=\"img\" aria-label=\"").append(escape(chart.title())).append("\">");
    out.append(chart.toSvg("chart" + ++chartCount)).append("</figure>\n");
  }

  public void table(Table table) {
    out.append("<div class=\"table\"><table>\n");
    within("thead", "", () -> row(table, "th", table.titles()));
    within("tbody", "", () -> table.rows().forEach(cells -> row(table, "td", cells)));
    out.append("</table></div>\n");
  }

  /** A table that shows only its summary until the reader opens it. */
  public void foldedTable(String summary, Table table) {
    out.append("<details>");
    element("summary", "", summary);
    table(table);
    out.append("</details>\n");
  }

  /** HTML as it is, such as a form. Any text of a user's in it must have passed {@link #escape}. */
  public void markup(String html) {
    out.append(html);
  }

  /** The finished page. */
  @Override
  public String toString() {
    return out + "</body>\n</html>\n";
  }

  private void row(Table table, String tag, List<String> cells) {
    out.append("<tr>");
    for (int i = 0; i < cells.size(); i++) {
      element(tag, table.columns().get(i).numeric() ? "number" : "", cells.get(i));
    }
    out.append("</tr>\n");
  }

  private void element(String tag, String cssClass, String text) {
    within(tag, cssClass, () -> out.append(escape(text)));
  }

  private void within(String tag, String cssClass, Runnable content) {
    out.append('<').append(tag).append(cssClass.isEmpty() ? ">" : " class=\"" + cssClass + "\">");
    content.run();
    out.append("</").append(tag).append('>');
  }

  /** Text that is safe in an element, or in an attribute within double quotes. */
  public static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
