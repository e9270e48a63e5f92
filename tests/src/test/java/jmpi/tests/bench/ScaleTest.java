package jmpi.tests.bench;

import static jmpi.tests.Product.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScaleTest {
  @TempDir Path folder;

  private List<String> rows(String... columns) throws IOException {
    return Rows.of(folder.resolve("scale.csv"), columns);
  }

  @Test
  void everyMiniappPassesItsChecksAndAgreesAcrossRankCounts() throws IOException {
    Result run =
        jmpibench(
                "scale",
                "--ranks=1,2",
                "--mode=strong",
                "--repetitions=1",
                "--scale=0.01",
                "--cold",
                "--apps=minife,minimd,cloverleaf,minixyce,laplace")
            .in(folder)
            .run()
            .succeeded();
    assertThat(rows("app", "ranks", "status"))
        .containsExactly(
            "minife 1 ok",
            "minife 2 ok",
            "minimd 1 ok",
            "minimd 2 ok",
            "cloverleaf 1 ok",
            "cloverleaf 2 ok",
            "minixyce 1 ok",
            "minixyce 2 ok",
            "laplace 1 ok",
            "laplace 2 ok");
    assertThat(rows("hardware", "jvm", "version"))
        .allMatch(row -> row.matches("1 host of \\d+ core.* Java \\d+.* jmpi \\d.*"));
    assertThat(run.err()).containsPattern("\\[1/10\\] minife strong at 1 rank.* left");
    assertThat(run.out()).contains("minixyce, strong scaling, local");
    assertThat(rows("app", "solver_seconds")).anyMatch(row -> row.matches("minixyce [0-9.]+"));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("scale.csv", "scale.runs");
  }

  @Test
  void killedStudyResumesWithWhatIsMissingOrFailed() throws IOException {
    // Until the file "go" exists, the second run fails and the third waits to be killed.
    String script =
        """
        echo $0 >> started
        if [ ! -e go ] && [ $(wc -l < started) = 2 ]; then echo no luck >&2; exit 3; fi
        if [ ! -e go ] && [ $(wc -l < started) = 3 ]; then touch waiting; exec sleep 100; fi
        echo took $1
        """;
    Command study =
        jmpibench(
                "scale",
                "--ranks=1,5000",
                "--repetitions=2",
                "--mode=weak",
                "--size=10",
                "--pattern=took (.*)",
                "--",
                "sh",
                "-c",
                script,
                "{ranks}",
                "{size}")
            .in(folder);
    try (Running first = study.start()) {
      first.until(() -> Files.exists(folder.resolve("waiting")), "the third run");
      List<ProcessHandle> children = first.handle().descendants().toList();
      first.handle().destroyForcibly();
      first.handle().onExit().join();
      children.forEach(ProcessHandle::destroyForcibly);
    }
    Files.createFile(folder.resolve("go"));
    assertThat(study.run().succeeded().err()).contains("already holds 1 of the 4 runs");
    assertThat(rows("ranks", "repetition", "status", "seconds", "size", "oversubscribed", "result"))
        .containsExactly(
            "1 1 ok 10 10 no ",
            "5000 1 failed  50000 yes exit status 3: no luck",
            "5000 1 ok 50000 50000 yes ",
            "1 2 ok 10 10 no ",
            "5000 2 ok 50000 50000 yes ");

    Result resized =
        jmpibench("scale", "--ranks=1", "--mode=weak", "--size=11", "--", "sh", "{ranks}", "{size}")
            .in(folder)
            .run();
    assertThat(resized.exitedWith(2).err()).contains("the size '10', not '11'");
  }

  @Test
  void miniappWarmsUpAndItsRowHasTheWholeJobsTimeAndOutputToo() throws IOException {
    Result run =
        jmpibench(
                "scale",
                "--apps=laplace",
                "--ranks=1",
                "--mode=weak",
                "--repetitions=1",
                "--size=20")
            .in(folder)
            .run();
    assertThat(run.succeeded().out()).contains("after a warm-up");
    double timed = Double.parseDouble(rows("seconds").getFirst());
    assertThat(Double.parseDouble(rows("wall_seconds").getFirst())).isGreaterThan(timed + 0.5);
    assertThat(folder.resolve(rows("output").getFirst()))
        .content()
        .contains("laplace --size 20 ", "a plate of 20 x 20", "warm_up_seconds");
  }

  @Test
  void aSettingInAVariableOrAnOptionMakesAnotherExperiment() {
    Command study =
        jmpibench("scale", "--repetitions=1", "--name=a", "--ranks=1", "--", "true").in(folder);
    study.env("JMPI_TRANSPORT", "tcp").run().succeeded();

    assertThat(study.env("JMPI_TRANSPORT", "shm").run().exitedWith(2).err())
        .contains("JMPI_TRANSPORT=tcp", "JMPI_TRANSPORT=shm");
    assertThat(scale("--ranks=1", "--jmpirun=-J-Xss2m", "--", "true").exitedWith(2).err())
        .contains("the jmpirun options ", "not '-J-Xss2m'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --sweep t=shm,tcp --jmpirun=--transport={t} -- true {ranks} | nothing that runs has {t}
          --mode=weak --size=9x9 --grow=y -- true {ranks} {nx}        | a side that grows
          --mode=weak --apps=minife --argument=-nx=8                  | fixes the size of minife
          """)
  void aStudyWhoseRowsWouldNotBeWhatTheySayIsRefused(String words, String message) {
    Result run = jmpibench("scale", "--ranks=1,2", List.of(words.split(" ", -1))).in(folder).run();

    assertThat(run.exitedWith(2).err()).contains(message);
  }

  private Result scale(String... options) {
    return jmpibench("scale", "--repetitions=1", "--name=a", List.of(options)).in(folder).run();
  }

  @Test
  void anotherExperimentIsRefusedAndNeverReportedAsDone() throws IOException {
    Path script = Files.writeString(folder.resolve("a.sh"), "echo 1.5");
    scale("--ranks=1", "--", "sh", "a.sh", "{ranks}").succeeded();
    String first = Files.readString(folder.resolve("scale.csv"));

    assertThat(scale("--ranks=2", "--", "sh", "a.sh", "{ranks}", "x").exitedWith(2).err())
        .contains("the command 'sh a.sh 1', not 'sh a.sh 1 x'");
    Files.writeString(script, "echo 2.5");
    assertThat(scale("--ranks=1", "--", "sh", "a.sh", "{ranks}").exitedWith(2).err())
        .contains("checksum");
    assertThat(folder.resolve("scale.csv")).hasContent(first);
  }

  @Test
  void aProgramThatChangesStopsTheStudyAndLeavesItsRunsReadable() throws IOException {
    Files.writeString(folder.resolve("a1.sh"), "echo '#' >> a1.sh");

    Result stopped =
        jmpibench("scale", "--ranks=1", "--repetitions=2", "--", "sh", "a{ranks}.sh")
            .in(folder)
            .run();

    assertThat(stopped.exitedWith(2).err()).contains("has changed during the study");
    assertThat(jmpibench("report", "scale.csv").in(folder).run().succeeded().out())
        .contains("strong");
  }

  @Test
  void aStudyOfFormatTwoOpensAndItsRunsUseNoCacheOfTheirOwn() {
    Path study = Product.root().resolve("bench/harness/src/test/resources/format-2/study.toml");
    assertThat(
            jmpibench("scale", "--dry-run", "--ranks=1,4", "--apps=minife", study)
                .run()
                .succeeded()
                .out())
        .contains("-x JMPI_PROGRAM_CACHE=off -np 4 minife -nx 1034 -ny 516 -nz 10");
  }

  @Test
  void environmentsTakeTurnsInAnOrderThatSwaps() throws IOException {
    Files.writeString(
        folder.resolve("study.toml"),
        """
        ranks = "1..2"
        repetitions = 2
        [[environment]]
        name = "Old_m²"
        [[environment]]
        name = "New"
        jmpirun = ["--transport=tcp"]
        [Wait]
        command = ["true"]
        """);
    jmpibench("scale", "study.toml").in(folder).run().succeeded();
    assertThat(rows("app", "ranks", "environment", "jmpirun"))
        .containsExactly(
            "Wait 1 Old_m² ", "Wait 1 New '--transport=tcp",
            "Wait 2 Old_m² ", "Wait 2 New '--transport=tcp",
            "Wait 1 New '--transport=tcp", "Wait 1 Old_m² ",
            "Wait 2 New '--transport=tcp", "Wait 2 Old_m² ");
  }

  @Test
  void runBesideABusyProgramIsMarked() throws IOException {
    // The loop is bounded, and no descendant of jmpibench.
    Process busy = new ProcessBuilder("timeout", "60", "sh", "-c", "while :; do :; done").start();
    try {
      assertThat(scale("--ranks=1", "--", "sleep", "{ranks}").succeeded().out())
          .contains("other load");
    } finally {
      busy.destroy();
    }
  }

  @Test
  void programWithoutALauncherRunsOnJmpirunAndItsFailureFailsTheStudy() throws IOException {
    jmpibench("scale", "--ranks=2", "--repetitions=1", "--", "false")
        .in(folder)
        .run()
        .exitedWith(1);
    assertThat(rows("app", "status", "result"))
        .singleElement()
        .asString()
        .startsWith("false failed")
        .contains("rank");
  }

  @Test
  void shippedStudyHasThePublishedSizes() {
    assertThat(jmpibench("scale", "--study=eight-nodes", "--dry-run").run().succeeded().out())
        .hasLineCount(4 * 2 * 9)
        .containsPattern("minife strong at 120 ranks: .* -nx 1000 -ny 1000 -nz 50 ")
        .containsPattern("minimd weak at 15 ranks: .* -nx 256 -ny 128 -nz 64 ")
        .containsPattern("minimd weak at 60 ranks: .* -nx 512 -ny 256 -nz 64 --nsteps 100 ")
        .containsPattern("minife weak at 1 rank: .* -nz 10 ")
        .containsPattern("minixyce weak at 120 ranks: .* --rc-ladder 512000 ")
        .containsPattern("cloverleaf weak at 60 ranks: .* --nx 15360 --ny 7680 ");
  }
}
