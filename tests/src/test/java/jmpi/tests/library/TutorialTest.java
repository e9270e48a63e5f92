package jmpi.tests.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Follows the tutorial word for word, in a folder that is laid out like the archive. */
class TutorialTest {
  /** Perhaps a program with its file's name, then a command and its output. */
  private static final Pattern STEP =
      Pattern.compile(
          "(?:```java\n(?<program>// (?<file>\\S+)\n[^`]*)```\n\n)?"
              + "```sh\n(?<command>[^`]*)```\n\n```text\n(?<output>[^`]*)```");

  private static final List<Path> PARTS =
      List.of(
          Product.home().resolve("bin"),
          Product.home().resolve("lib"),
          Product.root().resolve("examples"));

  @TempDir Path folder;

  @BeforeEach
  void link() throws IOException {
    for (Path part : PARTS) {
      Files.createSymbolicLink(folder.resolve(part.getFileName()), part);
    }
  }

  /** JUnit would warn of each link. */
  @AfterEach
  void unlink() throws IOException {
    for (Path part : PARTS) {
      Files.delete(folder.resolve(part.getFileName()));
    }
  }

  @TestFactory
  Stream<DynamicTest> everyCommandPrintsWhatThePageShows() throws IOException {
    String tutorial = Files.readString(Product.root().resolve("docs/tutorial.md"));
    List<MatchResult> steps = STEP.matcher(tutorial).results().toList();

    assertThat(steps).isNotEmpty();
    assertThat(STEP.matcher(tutorial).replaceAll(""))
        .as("text that is never run")
        .doesNotContain("```");
    return steps.stream().map(step -> dynamicTest(step.group("command"), () -> follow(step)));
  }

  private void follow(MatchResult step) throws IOException {
    if (step.group("program") != null) {
      Files.writeString(folder.resolve(step.group("file")), step.group("program"));
    }
    Result result =
        Product.command("sh", "-ec", step.group("command"))
            .in(folder)
            .env("PATH", Product.java().getParent() + ":" + System.getenv("PATH"))
            .run()
            .succeeded();
    assertThat(result.lines())
        .containsExactlyInAnyOrderElementsOf(step.group("output").lines().toList());
  }
}
