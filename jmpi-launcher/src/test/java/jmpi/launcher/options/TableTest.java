package jmpi.launcher.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The tables of options agree with each other, with the help and with the docs. */
class TableTest {
  private static final String MARK =
      "<!-- TableTest writes the rest from the tables of options. -->";

  @Test
  void theDocsListWhatTheTablesHave() throws IOException {
    String docs = Files.readString(Path.of("../docs/options.md")).replace("\r", "");
    String expected =
        docs.substring(0, docs.indexOf(MARK))
            + MARK
            + "\n\n## jmpirun's own options\n"
            + markdown(Help.ownRows())
            + "\n## Other launchers' options\n"
            + markdown(Help.otherLaunchersRows());
    Path fresh = Files.writeString(Path.of("target/options.md"), expected);

    assertThat(docs.equals(expected))
        .as("docs/options.md is out of date; copy %s over it", fresh.toAbsolutePath())
        .isTrue();
  }

  private static String markdown(List<Help.Row> rows) {
    StringBuilder text = new StringBuilder();
    String heading = "";
    for (Help.Row row : rows) {
      if (!row.heading().equals(heading)) {
        heading = row.heading();
        text.append("\n### " + heading + "\n\n| option | meaning |\n|---|---|\n");
      }
      text.append("| `" + row.syntax() + "` | " + row.text().replace("|", "\\|") + " |\n");
    }
    return text.toString();
  }

  @Test
  void noNameHasTwoMeanings() {
    assertThat(Stream.of(Option.values()).flatMap(o -> o.names.stream()).map(Option::withoutDashes))
        .doesNotHaveDuplicates();
    assertThat(Translation.TABLE.stream().flatMap(row -> row.names().stream()))
        .allMatch(name -> name.startsWith("$") || Option.named(name) == null);
  }

  /** A row that an earlier one hides, or whose meaning has a typing error, would go unnoticed. */
  @Test
  void everyRowCanBeReachedAndMeansOptionsThatExist() {
    for (Translation row : Translation.TABLE) {
      List<String> values =
          row.forms().stream()
              .map(form -> form.split("/", -1)[0].replaceAll("\\{[A-Z]+}|\\*", "7"))
              .toList();
      String name = row.names().getFirst();
      if (row.treatment() == Translation.Treatment.REFUSED) {
        assertThatThrownBy(() -> Translation.take(name, new ArrayDeque<>(values)))
            .hasMessageEndingWith(Help.plain(row.text()));
      } else {
        Translation.Match match = Translation.take(name, new ArrayDeque<>(values));
        assertThat(match.row()).isSameAs(row);
        assertThat(match.meaning())
            .filteredOn(word -> word.startsWith("-") && !word.equals("-X"))
            .allMatch(word -> Option.named(word) != null || !Translation.called(word).isEmpty());
      }
    }
  }

  @Test
  void theHelpHasEveryOptionAndFitsItsWidth() {
    assertThat(Help.text(false)).contains("-np, -n, -c N", "--help, -h").doesNotContain("--mca");
    assertThat(Help.text(true)).contains("--mca").doesNotContain("`");
    assertThat(Help.text(true).lines()).allMatch(line -> line.length() <= 100);
  }
}
