package jmpi.miniapps.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Consumer;
import jmpi.internal.text.CommandException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class MiniappTest {
  @TempDir Path folder;

  @Test
  void writesOneFlatJsonObject() {
    Outcome outcome = Outcome.of(app(run -> run.print("once\n")), 3, folder, "--json", "r.json");
    assertThat(outcome.out()).isEqualTo("once\n");
    assertThat(folder.resolve("r.json"))
        .hasContent(
            "{\"app\": \"toy\", \"ranks\": 3, \"seconds\": 0.5, \"cells\": 5000000000, \"mass\": 1.0E-9}");
  }

  @Test
  void dashPrintsTheJsonObjectInstead() {
    Outcome outcome = Outcome.of(app(_ -> {}), 2, folder, "--json", "-");
    assertThat(outcome.out()).hasLineCount(1).startsWith("{\"app\": \"toy\"");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void unwritableJsonFileIsRefusedBeforeTheRun() {
    Outcome outcome = Outcome.of(app(run -> run.print("ran")), 2, folder, "--json=absent/r.json");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains("cannot write absent/r.json");
  }

  @Test
  void figureThatIsNotFiniteFailsTheRunAndKeepsTheOldFile() throws IOException {
    Files.writeString(folder.resolve("r.json"), "old");
    Miniapp app = new Miniapp("toy", "", _ -> new Results(1).figure("mass", Double.NaN));
    Outcome outcome = Outcome.of(app, 2, folder, "--json", "r.json");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).hasLineCount(1).contains("mass is nan");
    assertThat(folder.resolve("r.json")).hasContent("old");
  }

  @Test
  void aFileThatIsWrittenBeforeAFailureReplacesNothing() throws IOException {
    Files.writeString(folder.resolve("report"), "old");
    Miniapp app =
        app(
            run -> {
              run.write("report", "new");
              run.writeIfPossible("notes", "new", "");
              run.check(() -> failFromRank(1, run));
            });
    assertThat(Outcome.of(app, 2, folder).status()).isEqualTo(2);
    assertThat(folder.toFile().list()).containsExactly("report");
    assertThat(folder.resolve("report")).hasContent("old");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aReplacedFileKeepsItsLinkAndItsPermissions() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "old");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));
    Outcome.of(app(run -> run.write("link", "new")), 2, folder);
    assertThat(link).isSymbolicLink();
    assertThat(real).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void failureOnSomeRanksIsPrintedByTheFirstOfThem() {
    Outcome outcome = Outcome.of(app(run -> run.check(() -> failFromRank(2, run))), 4, folder);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).startsWith("toy: rank 2 on ").contains("no deck");
  }

  @Test
  void failureThatOthersKnowNothingOfAbortsThem() {
    assertThatThrownBy(() -> Outcome.of(app(run -> failFromRank(1, run)), 2, folder))
        .hasMessageContaining("toy: no deck");
  }

  @Test
  void ranksInOneProcessShareItsHeap() {
    Miniapp app = app(run -> run.requireMemory(0.3 * Runtime.getRuntime().maxMemory(), "this"));
    assertThat(Outcome.of(app, 1, folder).status()).isZero();
    assertThat(Outcome.of(app, 4, folder).err()).containsPattern("this needs [0-9.]+ [MG]iB");
  }

  @Test
  void helpIsPrintedOnceAndRunsNothing() {
    Outcome outcome = Outcome.of(app(run -> run.print("ran")), 2, folder, "-h");
    assertThat(outcome.out())
        .containsOnlyOnce("usage: toy")
        .contains("--json")
        .doesNotContain("ran");
  }

  @Test
  void warmUpIsSilentWritesNothingAndCutsAnEndlessPassShort() {
    Miniapp app =
        Miniapp.repeatable(
            "toy",
            "",
            run -> {
              String word = run.arguments().text("", "--word");
              run.print(word);
              run.write(run.isWarmUp() ? "early" : "late", word);
              while (run.isWarmUp()) {
                run.endStep();
              }
              return new Results(0.5);
            });
    Outcome outcome = Outcome.of(app, 2, folder, "--warm-up", "--word", "once");
    assertThat(outcome.out()).isEqualTo("once");
    assertThat(folder.toFile().list()).containsExactly("late");
    assertThat(outcome.figures()).containsKey("warm_up_seconds");
  }

  @Test
  void warmUpRefusesAnInputThatCannotBeReadTwice() {
    Miniapp app =
        Miniapp.repeatable(
            "toy",
            "",
            run -> {
              run.check(() -> run.input("."));
              return new Results(0.5);
            });
    Outcome outcome = Outcome.of(app, 2, folder, "--warm-up");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains("must be a regular file");
  }

  private static void failFromRank(int first, Run run) {
    if (run.world().rank() >= first) {
      throw CommandException.badInput("no deck");
    }
  }

  private static Miniapp app(Consumer<Run> work) {
    return new Miniapp(
        "toy",
        "usage: toy\n",
        run -> {
          work.accept(run);
          return new Results(0.5).count("cells", 5_000_000_000L).figure("mass", 1e-9);
        });
  }
}
