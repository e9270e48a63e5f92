package jmpi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextLinesTest {
  /** In UTF-16, the last two hold the bytes of LF and CR. */
  private static final List<String> PIECES =
      List.of("\n", "\r\n", "\r", "a", "é", "😀", "\ufffd", "long".repeat(20), "ਊ", "č");

  @TempDir Path folder;

  private static List<String> readAcross(int ranks, Path file, Charset charset) {
    return Mpi.run(ranks, Map.of(), world -> ParallelFile.lines(world, file, charset).toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void theSharesAreTheFilesLinesInAnyEncodingAndWithAnyEnds(int ranks) throws IOException {
    Random random = new Random(ranks);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(i / 10, 0, PIECES.size()).forEach(piece -> text.append(PIECES.get(piece)));
      texts.add(text.toString());
      String charset = List.of("UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32BE").get(i % 5);
      Files.write(
          folder.resolve(i + ".txt"),
          ((i % 5 > 0 ? "\ufeff" : "") + text).getBytes(Charset.forName(charset)));
    }
    Codec<String[]> codec = Codec.of(String[].class);
    Mpi.run(
        ranks,
        world -> {
          for (int i = 0; i < texts.size(); i++) {
            String[] mine =
                ParallelFile.lines(world, folder.resolve(i + ".txt")).toArray(String[]::new);
            assertThat(world.allGather(mine, codec).stream().flatMap(Stream::of).toList())
                .as("file %d", i)
                .isEqualTo(texts.get(i).lines().toList());
          }
        });
  }

  @Test
  void equalLinesAreSharedEvenly() throws IOException {
    Path file = Files.writeString(folder.resolve("even.txt"), "line\r\n".repeat(9_000));
    assertThat(Mpi.run(3, Map.of(), world -> ParallelFile.lines(world, file).count()))
        .containsOnly(3_000L);
  }

  @Test
  void textInAnotherCharsetIsRefusedWithItsLineUnlessThatIsNamed() throws IOException {
    String text = "plain\n".repeat(40) + "größe\nend";
    Path latin = Files.writeString(folder.resolve("latin.txt"), text, ISO_8859_1);
    Path unmarked = Files.writeString(folder.resolve("wide.txt"), text, UTF_16LE);

    assertThatThrownBy(() -> readAcross(3, latin, UTF_8))
        .hasMessageContainingAll("latin.txt: line 41 is no UTF-8 text", "name its charset");
    assertThatThrownBy(() -> readAcross(3, unmarked, UTF_8)).hasMessageContaining("no UTF-8 text");
    assertThat(readAcross(3, latin, ISO_8859_1)).isEqualTo(text.lines().toList());
    assertThat(readAcross(3, unmarked, UTF_16LE)).isEqualTo(text.lines().toList());
  }

  @Test
  void aFileThatOneRankLacksOrSeesOtherwiseFailsAll() throws IOException {
    Files.writeString(folder.resolve("0"), "a\n");
    Files.writeString(folder.resolve("1"), "a\nb\n");
    Mpi.run(
        2,
        world -> {
          assertThatThrownBy(() -> ParallelFile.lines(world, folder.resolve("" + 2 * world.rank())))
              .hasMessageContainingAll("rank 1 on ", "no such file");
          assertThatThrownBy(() -> ParallelFile.lines(world, folder.resolve("" + world.rank())))
              .hasMessageContaining("different sizes");
          assertThatThrownBy(() -> ParallelFile.lines(world, folder))
              .hasMessageContaining("no regular file");
        });
  }
}
