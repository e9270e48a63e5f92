package jmpi.internal.bench.output;

import java.util.List;

/** One page that needs no other file, no network and no script. */
final class HtmlPage {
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
      h2 { font-size: 1.15rem; margin: 1.2rem 0 .5rem; }
      p { max-width: 60rem; margin: .4rem 0; }
      .plots { display: flex; flex-wrap: wrap; gap: .5rem; }
      .plots:not(:empty) { margin-top: 2rem; padding-top: 1.5rem; border-top: 1px solid #ccd; }
      figure { margin: 0; flex: 1 1 320px; max-width: 480px; break-inside: avoid; }
      svg { width: 100%; height: auto; }
      .table { overflow-x: auto; }
      table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
      th, td { padding: .15rem .7rem; text-align: left; white-space: nowrap; }
      th { border-bottom: 1px solid; }
      tbody tr:nth-child(even) { background: #f3f5f7; }
      .number { text-align: right; }
      .warning { color: #8a4600; }
      footer { margin-top: 2rem; padding-top: .5rem; border-top: 1px solid #ccd; color: #454c54; }
      </style>
      """;

  private final StringBuilder out = new StringBuilder(HEAD);
  private int plotCount;

  private HtmlPage() {}

  static String render(Document document) {
    HtmlPage page = new HtmlPage();
    page.element("title", "", document.title());
    page.out.append("</head>\n<body>\n");
    page.element("h1", "", document.title());
    document.warnings().forEach(warning -> page.element("p", "warning", warning));
    document.sections().forEach(page::section);
    page.out.append("<footer>\n");
    document.notes().forEach(note -> page.element("p", "", note));
    return page.out.append("</footer>\n</body>\n</html>\n").toString();
  }

  private void section(Document.Section section) {
    out.append("<section>\n");
    // Plots come before the heading, since they may also show the sections that follow.
    out.append("<div class=\"plots\">");
    for (Plot plot : section.plots()) {
      out.append("<figure role=\"img\" aria-label=\"").append(escape(plot.title())).append("\">");
      out.append(SvgPlot.render(plot, "plot" + ++plotCount)).append("</figure>\n");
    }
    Table table = section.table().withoutEmptyColumns();
    out.append("</div>\n");
    element("h2", "", section.title());
    out.append("<div class=\"table\"><table>\n<thead>");
    row(table, "th", table.titles());
    out.append("</thead>\n<tbody>\n");
    table.rows().forEach(cells -> row(table, "td", cells));
    out.append("</tbody>\n</table></div>\n");
    section.warnings().forEach(warning -> element("p", "warning", warning));
    out.append("</section>\n");
  }

  private void row(Table table, String tag, List<String> cells) {
    out.append("<tr>");
    for (int i = 0; i < cells.size(); i++) {
      element(tag, table.columns().get(i).numeric() ? "number" : "", cells.get(i));
    }
    out.append("</tr>\n");
  }

  private void element(String tag, String cssClass, String text) {
    out.append('<').append(tag).append(cssClass.isEmpty() ? "" : " class=\"" + cssClass + "\"");
    out.append('>').append(escape(text)).append("</").append(tag).append('>');
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
