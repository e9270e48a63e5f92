package jmpi.internal.bench.output;

import java.util.Arrays;
import java.util.Optional;
import jmpi.internal.bench.Text;

/** The ways to write a document. */
enum Format {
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

  static Optional<Format> ofFileName(String name) {
    return Arrays.stream(values()).filter(f -> Text.lower(name).endsWith(f.extension)).findFirst();
  }

  String render(Document document) {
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
