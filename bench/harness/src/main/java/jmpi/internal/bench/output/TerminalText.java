package jmpi.internal.bench.output;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.bench.Text;

/** Plain text in aligned columns. */
public final class TerminalText {
  private static final int NOTE_WIDTH = 100;

  private TerminalText() {}

  /** The document as a terminal shows it. */
  public static String render(Document document) {
    StringBuilder out = new StringBuilder();
    for (Document.Section section : document.sections()) {
      out.append(Text.oneLine(section.title())).append('\n');
      appendTable(out, section.table().withoutEmptyColumns());
      section.warnings().forEach(warning -> appendWrapped(out, "  ", warning));
      out.append('\n');
    }
    document.closing().forEach(note -> appendWrapped(out, "", note));
    return out.toString().stripTrailing() + "\n";
  }

  private static void appendTable(StringBuilder out, Table table) {
    List<List<String>> rows = new ArrayList<>(table.rows());
    rows.addFirst(table.titles());
    int[] widths = new int[table.columns().size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = row.get(i);
        String padding = " ".repeat(widths[i] - cell.length());
        line.append("  ")
            .append(table.columns().get(i).numeric() ? padding + cell : cell + padding);
      }
      out.append(line.toString().stripTrailing()).append('\n');
    }
  }

  private static void appendWrapped(StringBuilder out, String indent, String text) {
    String rest = Text.oneLine(text);
    while (rest.length() > NOTE_WIDTH && rest.lastIndexOf(' ', NOTE_WIDTH) > 0) {
      int end = rest.lastIndexOf(' ', NOTE_WIDTH);
      out.append(indent).append(rest, 0, end).append('\n');
      rest = rest.substring(end + 1);
    }
    out.append(indent).append(rest).append('\n');
  }
}
