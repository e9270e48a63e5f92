package jmpi.internal.bench.results;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static jmpi.internal.bench.Call.HEADER;
import static jmpi.internal.bench.Call.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ResultsReaderTest {
  private static final String CLEAN =
      HEADER + "fe,lab,strong,1,1,1249.68\nfe,lab,weak,1024,1,5.25\n";
  private static final String SEMICOLONS = CLEAN.replace(',', ';').replace('.', ',');

  @TempDir Path folder;

  private static List<String> read(Path file) {
    return ResultsReader.read(file, _ -> {}).stream()
        .map(run -> run.point().key() + " " + run.seconds())
        .toList();
  }

  static Stream<String> savedForms() {
    return Stream.of(
        SEMICOLONS,
        "\uFEFF" + SEMICOLONS.replace("\n", "\r\n"),
        "sep=;\nTimes, \"final;;;\n;;;;;\n" + SEMICOLONS + ";;;;;\n",
        SEMICOLONS.replace("1249", "1.249").replace("1024", "1.024"),
        CLEAN.replace("1249.68", "\"1,249.68\"").replace("1024", "1024.00"),
        CLEAN.replace("1249.68", "\"1249,68\"").replace("5.25", "\"5,25\""),
        CLEAN.replace(',', '\t').replace("\n", "\r"),
        CLEAN.replace(",", " , ").replace("\n", "\n\n").strip(),
        CLEAN.toUpperCase(Locale.ROOT),
        """
        # notes
        Seconds,Ranks,who,Mode,App,Environment
        1.24968E3,1,me,Strong scaling,fe,lab
        # again
        5.25,1024,"a
        b",weak,fe,lab
        """);
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void fileSavedFromASpreadsheetReadsLikeACleanOne(String text) {
    assertThat(read(file(folder, "saved.csv", text)))
        .hasSize(2)
        .isEqualTo(read(file(folder, "clean.csv", CLEAN)));
  }

  @Test
  void unicodeTextFromExcelIsRead() throws IOException {
    Path saved = Files.writeString(folder.resolve("u.txt"), "\uFEFF" + CLEAN, UTF_16LE);
    assertThat(read(saved)).isEqualTo(read(file(folder, "clean.csv", CLEAN)));
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of("", "has no header"),
        Arguments.of("title\napp,environment,mode,ranks\n", ":2: the header has no column seconds"),
        Arguments.of(CLEAN + "\nfe,lab,weak,2,1,fast\n", ":5: seconds 'fast' is not a number"),
        Arguments.of(CLEAN + "fe,lab,weak,2,1,-3\n", ":4: seconds must be above 0"),
        Arguments.of(CLEAN + "fe,lab,weak,2.5,1,3\n", ":4: ranks must be a whole number"),
        Arguments.of(CLEAN + "fe,lab,strung,2,1,3\n", ":4: mode must be strong or weak"),
        Arguments.of(CLEAN + "fe,lab,weak,2,1,3,5\n", ":4: the row has more cells"),
        Arguments.of(CLEAN + "fe,\"lab,weak,2,1,3\n", ":4: a quoted cell is not closed"),
        Arguments.of(HEADER + "fe,lab,weak,2,1,\"1,234\"\n", ":2: seconds '1,234' may have"),
        Arguments.of("format," + HEADER + "3,fe,lab,weak,2,1,3\n", ":2: the row has format 3"),
        Arguments.of("PK\3\4\0\0\0", "is not a text file"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void faultIsNamedWithItsFileAndLine(String text, String message) {
    assertThatThrownBy(() -> read(file(folder, "bad.csv", text)))
        .hasMessageContaining("bad.csv")
        .hasMessageContaining(message);
  }
}
