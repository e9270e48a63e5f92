package jmpi.launcher.options;

import java.util.ArrayList;
import java.util.List;

/** The tables of options as people read them, in {@code --help} and in docs/options.md. */
public final class Help {
  private static final int WIDTH = 100;
  private static final int TEXT_COLUMN = 34;

  private static final String SYNOPSIS =
      """
      Usage: jmpirun [options] PROGRAM [arguments] [: [options] PROGRAM [arguments]]...
             jmpirun list
             jmpirun resize JOB N [--timeout SECONDS]
             jmpirun serve --host-key FILE --authorized-keys FILE [--port N] [--listen ADDRESS]
      Runs a program on several ranks. PROGRAM is a bundled name, a main class with -cp, a jar, a .java
      file, or any command. An option may have one dash or two, and its value after a space or =.
      """;

  /** The text has code between backticks. */
  record Row(String heading, String syntax, String text) {}

  private Help() {}

  /** The text of {@code --help}. */
  public static String text(boolean withOtherLaunchers) {
    List<Row> rows = ownRows();
    if (withOtherLaunchers) {
      rows.addAll(otherLaunchersRows());
    }
    StringBuilder page = new StringBuilder(SYNOPSIS);
    String heading = "";
    for (Row row : rows) {
      if (!row.heading().equals(heading)) {
        heading = row.heading();
        page.append('\n').append(heading).append(":\n");
      }
      layOut(row, page);
    }
    return page.toString();
  }

  static List<Row> ownRows() {
    List<Row> rows = new ArrayList<>();
    for (Option option : Option.values()) {
      String syntax = String.join(", ", option.names) + " " + option.label;
      rows.add(new Row(option.section.title, syntax.strip(), option.help));
    }
    return rows;
  }

  static List<Row> otherLaunchersRows() {
    List<Row> rows = new ArrayList<>();
    for (Translation row : Translation.TABLE) {
      String syntax = String.join(", ", row.names()) + " " + String.join(" ", row.forms());
      String text =
          switch (row.treatment()) {
            case MEANS -> "Means `" + withoutBraces(row.text()) + "`.";
            case HARMLESS -> "No effect. " + row.text();
            case IGNORED -> "Ignored, with a notice. " + row.text();
            case REFUSED -> "Refused. " + row.text();
          };
      rows.add(new Row(row.heading(), withoutBraces(syntax).replace("/", " / ").strip(), text));
    }
    return rows;
  }

  private static String withoutBraces(String text) {
    return text.replace("{", "").replace("}", "");
  }

  static String plain(String text) {
    return text.replace("`", "");
  }

  private static void layOut(Row row, StringBuilder page) {
    StringBuilder line = new StringBuilder(" ");
    fill(row.syntax(), line, page, 3);
    if (line.length() >= TEXT_COLUMN - 1) {
      page.append(line).append('\n');
      line.setLength(0);
    }
    line.repeat(' ', TEXT_COLUMN - 1 - line.length());
    fill(plain(row.text()), line, page, TEXT_COLUMN - 1);
    page.append(line).append('\n');
  }

  /** Adds words to the line, which moves to the page whenever it is full. */
  private static void fill(String text, StringBuilder line, StringBuilder page, int indent) {
    for (String word : text.split(" ", -1)) {
      if (line.length() + 1 + word.length() > WIDTH) {
        page.append(line).append('\n');
        line.setLength(0);
        line.repeat(' ', indent);
      }
      line.append(' ').append(word);
    }
  }
}
