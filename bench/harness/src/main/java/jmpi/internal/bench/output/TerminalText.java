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
    String all = Text.oneLine(text);
    int start = 0;
    while (all.length() - start > NOTE_WIDTH) {
      int end = all.lastIndexOf(' ', start + NOTE_WIDTH);
      if (end <= start) {
        break;
      }
      out.append(indent).append(all, start, end).append('\n');
      start = end + 1;
    }
    out.append(indent).append(all, start, all.length()).append('\n');
  }
}
