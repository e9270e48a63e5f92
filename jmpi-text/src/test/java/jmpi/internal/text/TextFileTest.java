package jmpi.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void theByteOrderMarkNamesTheEncoding(String charset) throws IOException {
    String text = "Zürich\r\n\ufeffjoined\u001a";
    Path file = Files.writeString(folder.resolve("f"), "\ufeff" + text, Charset.forName(charset));

    assertThat(TextFile.read(file, 100)).isEqualTo("Zürich\r\njoined");
    assertThat(TextFile.readVerbatim(file, 100)).isEqualTo(text);
  }

  @Test
  void lettersOfAnOldCodePageAreRefusedOnlyInAValue() throws IOException {
    Path file = Files.writeString(folder.resolve("f"), "Zürich 4", ISO_8859_1);
    String[] words = TextFile.read(file, 100).split(" ", -1);

    assertThat(TextFile.requireDecoded(words[1], "f", 1)).isEqualTo("4");
    assertThat(TextFile.requireDecoded("\ufffd", "f", 1)).isEqualTo("\ufffd");
    assertThatThrownBy(() -> TextFile.requireDecoded(words[0], "f", 1))
        .hasMessage("f:1: 'Z?rich' is not UTF-8; save the file as UTF-8");
  }

  @Test
  void refusesWhatIsMissingTooLargeOrOfNoKnownEncoding() throws IOException {
    Path large = Files.write(folder.resolve("large"), new byte[1025]);
    Path unmarked = Files.writeString(folder.resolve("unmarked"), "node1", UTF_16LE);

    assertThatThrownBy(() -> TextFile.read(folder.resolve("none"), 100))
        .hasMessage("cannot read " + folder.resolve("none") + ": no such file or folder");
    assertThatThrownBy(() -> TextFile.read(large, 1024))
        .hasMessage(large + " is larger than the limit of 1 KiB");
    assertThatThrownBy(() -> TextFile.read(unmarked, 100))
        .hasMessageContaining("unmarked:1: this is not a text file");
  }
}
