package jmpi.internal.report;

import java.util.List;
import java.util.stream.Collectors;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;

/** Markdown, with GitHub's tables. */
final class MarkdownText {
  private MarkdownText() {}

  static String render(Document document) {
    StringBuilder out = new StringBuilder("# " + escape(document.title()) + "\n");
    for (Document.Section section : document.sections()) {
      Table table = section.table().withoutEmptyColumns();
      out.append("\n## ").append(escape(section.title())).append("\n\n");
      out.append(row(table.titles()));
      out.append(row(table.columns().stream().map(c -> c.numeric() ? "--:" : "---").toList()));
      table.rows().forEach(cells -> out.append(row(cells)));
      section.warnings().forEach(warning -> out.append(paragraph(warning)));
    }
    document.closing().forEach(note -> out.append(paragraph(note)));
    return out.toString();
  }

  private static String row(List<String> cells) {
    return cells.stream()
        .map(MarkdownText::escape)
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String paragraph(String text) {
    return "\n" + escape(text) + "\n";
  }

  private static String escape(String text) {
    return Text.oneLine(text)
        .replaceAll("[\\\\`*\\[\\]<>|#&~$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})", "\\\\$0");
  }
}
