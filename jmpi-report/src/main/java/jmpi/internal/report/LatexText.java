package jmpi.internal.report;

import java.util.List;
import java.util.stream.Collectors;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;

/** Floating tables to {@code \input} into a paper. They need no package. */
final class LatexText {
  private LatexText() {}

  static String render(Document document) {
    StringBuilder out = new StringBuilder();
    for (Document.Section section : document.sections()) {
      Table table = section.table().withoutEmptyColumns();
      out.append("\\begin{table}[htbp]\n\\centering\\small\n");
      out.append("\\caption{").append(escape(section.title())).append("}\n\\begin{tabular}{");
      table.columns().forEach(column -> out.append(column.numeric() ? 'r' : 'l'));
      out.append("}\n\\hline\n").append(row(table.titles())).append("\\hline\n");
      table.rows().forEach(cells -> out.append(row(cells)));
      out.append("\\hline\n\\end{tabular}\n");
      for (String warning : section.warnings()) {
        out.append("\\par\\smallskip{\\footnotesize ").append(escape(warning)).append("}\n");
      }
      out.append("\\end{table}\n\n");
    }
    document.closing().forEach(note -> out.append(escape(note)).append("\n\n"));
    return out.toString().stripTrailing() + "\n";
  }

  private static String row(List<String> cells) {
    return cells.stream().map(LatexText::escape).collect(Collectors.joining(" & ", "", " \\\\\n"));
  }

  private static String escape(String text) {
    StringBuilder out = new StringBuilder();
    for (char c : Text.oneLine(text).toCharArray()) {
      out.append(
          switch (c) {
            case '&', '%', '$', '#', '_', '{', '}' -> "\\" + c;
            // At the start of a row, these would be read as options of the line break before it.
            case '[', '*' -> "{" + c + "}";
            case '\\' -> "\\textbackslash{}";
            case '~' -> "\\textasciitilde{}";
            case '^' -> "\\textasciicircum{}";
            case '<' -> "\\textless{}";
            case '>' -> "\\textgreater{}";
            case '|' -> "\\textbar{}";
            default -> String.valueOf(c);
          });
    }
    return out.toString();
  }
}
