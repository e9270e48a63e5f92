package jmpi.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineReaderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAnyEncodingLineEndAndSpace(String charset) throws IOException {
    String text = "\ufeffStep\t1,5\r\n\r\n  b\u00a0\u22122D3 \rc 1e2\nd";
    Path file = Files.writeString(folder.resolve("f"), text, Charset.forName(charset));
    List<Line> lines = read(file, 100);
    assertThat(lines).extracting(Line::number).containsExactly(1L, 3L, 4L, 5L);
    assertThat(lines.get(0).keyword(0, "a key")).isEqualTo("step");
    assertThat(lines.get(0).real(1, "a value")).isEqualTo(1.5);
    assertThat(lines.get(1).real(1, "a value")).isEqualTo(-2000);
    assertThat(lines.get(2).integer(1, 0, "a value")).isEqualTo(100);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,000 | is ambiguous: write 1,000 as 1.000 or 1000
          1.000 | is ambiguous
          NaN   | must be a number
          0x10  | must be a number
          2f    | must be a number
          2.5   | must be a whole number
          -1    | must be at least 0
          1e99  | must be at most 2147483647
          ''    | is missing
          """)
  void badCountIsNamedWithFileAndLine(String word, String problem) {
    try (LineReader file = LineReader.of("deck", "\nsteps " + word)) {
      Line line = file.expect("steps");
      assertThatThrownBy(() -> line.integer(1, 0, "the count"))
          .hasMessageStartingWith("deck:2: the count " + problem);
    }
  }

  @Test
  void refusesWhatIsTooLargeOrNoText() throws IOException {
    Path wide = Files.writeString(folder.resolve("wide"), "x".repeat(LineReader.LONGEST_LINE + 1));
    Path binary = Files.write(folder.resolve("binary"), new byte[] {1, 2, 0, 3});
    assertThatThrownBy(() -> read(wide, 100)).hasMessageContaining("larger than the limit of 100");
    assertThatThrownBy(() -> read(wide, 1 << 20))
        .hasMessageContaining("wide:1: the line is longer");
    assertThatThrownBy(() -> read(binary, 100))
        .hasMessageContaining("binary:1: this is not a text");
    assertThatThrownBy(() -> read(folder, 100)).hasMessageContaining("it is a folder");
  }

  private static List<Line> read(Path path, long maxBytes) {
    try (LineReader file = LineReader.open(path, maxBytes)) {
      return file.filledLines();
    }
  }
}
