package jmpi.internal.report;

import java.util.Arrays;
import java.util.Optional;
import jmpi.internal.text.Text;

/** The ways to write a document. */
public enum Format {
  TERMINAL(".txt"),
  CSV(".csv"),
  MARKDOWN(".md"),
  JSON(".json"),
  LATEX(".tex"),
  HTML(".html");

  private final String extension;

  Format(String extension) {
    this.extension = extension;
  }

  /** The format that a file name's extension stands for. */
  public static Optional<Format> ofFileName(String name) {
    return Arrays.stream(values()).filter(f -> Text.lower(name).endsWith(f.extension)).findFirst();
  }

  public String render(Document document) {
    return switch (this) {
      case TERMINAL -> TerminalText.render(document);
      case CSV -> DataText.csv(document);
      case MARKDOWN -> MarkdownText.render(document);
      case JSON -> DataText.json(document);
      case LATEX -> LatexText.render(document);
      case HTML -> HtmlPage.render(document);
    };
  }
}
