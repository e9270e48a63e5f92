package jmpi.launcher.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jmpi.internal.control.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputFilesTest {
  @TempDir Path host;

  private Path write(String name, String text) throws IOException {
    Path file = host.resolve(name);
    Files.createDirectories(file.resolve("..").normalize());
    return Files.writeString(file, text);
  }

  /** Where ranks run, on a host that was sent one of the files. */
  private Path workingFolder(String folder, String sent, String copy, String... files) {
    List<String> none = List.of();
    Program program =
        new Program(
            "cat",
            false,
            none,
            none,
            none,
            none,
            none,
            false,
            false,
            Map.of(),
            host.resolve(folder).toString(),
            false,
            Stream.of(files).map(file -> host.resolve(file).toString()).toList());
    Map<String, String> copies =
        Map.of(host.resolve(sent).toString(), host.resolve(copy).toString());
    return InputFiles.place(program, copies, "job").workingFolder();
  }

  @Test
  void ranksRunInTheCopyOfAFolderThatHoldsTheWorkingFolder() throws IOException {
    write("project/run/deck.in", "the host's own");
    write("cache/run/deck.in", "deck");
    write("cache/mesh", "mesh");

    Path folder = workingFolder("project/run", "project", "cache", "project");

    assertThat(folder.resolve("deck.in")).hasContent("deck");
    assertThat(folder.resolve("../mesh")).hasContent("mesh");
  }

  @Test
  void aLinkToASharedFolderStillLeadsThereBesideACopy() throws IOException {
    write("cache/deck.in", "deck");
    write("shared/mesh", "mesh");
    Files.createSymbolicLink(
        Files.createDirectory(host.resolve("run")).resolve("data"), host.resolve("shared"));

    Path folder = workingFolder("run", "run/deck.in", "cache/deck.in", "run/deck.in", "run/data");

    assertThat(folder.resolve("deck.in")).hasContent("deck");
    assertThat(folder.resolve("data/mesh")).hasContent("mesh");
  }
}
