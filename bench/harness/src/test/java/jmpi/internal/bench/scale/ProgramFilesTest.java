package jmpi.internal.bench.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "@/Main.java, Helper.java, true",
    "@/Main.java, Other.java, false",
    "-cp @/out demo.Main, out/demo/Main.class, true",
    "-cp @/out demo.Main, out/demo/log.txt, false",
    "-cp @ Main, out/demo/Main.class, false",
    "-cp @/lib/* demo.Main, lib/a.jar, true",
    "cloverleaf --deck=@/clover.in, clover.in, true",
    "cloverleaf --output @/clover.out, clover.out, false"
  })
  void theChecksumFollowsWhatARunReads(String command, String edited, boolean changes)
      throws IOException {
    Files.writeString(folder.resolve("Main.java"), "class Main { Helper helper; }");
    Path file = folder.resolve(edited);
    Files.createDirectories(file.getParent());
    List<String> words = List.of(command.replace("@", folder.toString()).split(" ", -1));

    Files.writeString(file, "demo/Main, old");
    String before = checksum(words);
    Files.writeString(file, "demo/Main, new");

    assertThat(!checksum(words).equals(before)).isEqualTo(changes);
  }

  private static String checksum(List<String> words) {
    return words.getFirst().equals("cloverleaf")
        ? ProgramFiles.checksumOfInputs(words.subList(1, words.size()))
        : ProgramFiles.checksum(words);
  }
}
