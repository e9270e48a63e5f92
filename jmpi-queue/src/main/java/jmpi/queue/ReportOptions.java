package jmpi.queue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.internal.report.HtmlPage;
import jmpi.internal.text.CommandException;
import jmpi.queue.core.PowerRules;
import jmpi.queue.core.QueueState;
import jmpi.queue.report.Report;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The forms in which {@code report} and {@code simulate} give their results. */
final class ReportOptions {
  @Option(
      names = "--json",
      paramLabel = "FILE",
      description = "Also write the figures as one line of JSON; - is standard output.")
  @Nullable Path json;

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a page, with the chart.")
  @Nullable Path html;

  void write(Report report, QueueState state, PowerRules rules, Subcommand command) {
    command.print(report.lines());
    if (html != null) {
      HtmlPage page = new HtmlPage("jmpiq " + command.spec.name());
      report.addTo(page);
      write(html, page.toString(), command);
    }
    if (json != null) {
      write(json, Report.json(state, rules).toString(), command);
    }
  }

  private static void write(Path file, String text, Subcommand command) {
    if (file.toString().equals("-")) {
      command.print(List.of(text));
      return;
    }
    try {
      Files.writeString(file, text + "\n");
    } catch (IOException e) {
      throw CommandException.cannot("write " + file, e);
    }
  }
}
