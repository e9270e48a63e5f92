package jmpi.internal.report;

import jmpi.internal.text.Text;

/** Plain text in aligned columns. */
public final class TerminalText {
  private static final int NOTE_WIDTH = 100;

  private TerminalText() {}

  /** The document as a terminal shows it. */
  public static String render(Document document) {
    StringBuilder out = new StringBuilder();
    for (Document.Section section : document.sections()) {
      out.append(Text.oneLine(section.title())).append('\n');
      for (String line : section.table().withoutEmptyColumns().lines()) {
        out.append("  ").append(line).append('\n');
      }
      section.warnings().forEach(warning -> appendWrapped(out, "  ", warning));
      out.append('\n');
    }
    document.closing().forEach(note -> appendWrapped(out, "", note));
    return out.toString().stripTrailing() + "\n";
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
