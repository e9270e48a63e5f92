package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.Mpi;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamsTest {
  private static final int LINES = 200;
  private static final int PIECES = 20;

  public static final class Chatter {
    public static void main(String[] arguments) throws IOException {
      try (Mpi mpi = Mpi.init()) {
        int rank = mpi.world().rank();
        mpi.world().barrier();
        for (int i = 0; i < LINES * PIECES; i++) {
          System.out.print(rank + ((i + 1) % PIECES == 0 ? "\n" : ""));
          System.out.flush();
        }
        System.err.print("read " + System.in.readAllBytes().length);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "threads"})
  void linesStayWholeAndOnlyRank0GetsInput(String transport) {
    Result result =
        Product.jmpirun("-np", 3, "--transport", transport, "--tag-output", Chatter.class)
            .input("x".repeat(100_000))
            .run();

    assertThat(result.succeeded().lines())
        .hasSize(3 * LINES)
        .allMatch(line -> line.matches("\\[1,(\\d)]<stdout>:\\1{" + PIECES + "}"));
    assertThat(result.err().lines())
        .containsExactlyInAnyOrder(
            "[1,0]<stderr>:read 100000", "[1,1]<stderr>:read 0", "[1,2]<stderr>:read 0");
  }

  @Test
  void inputReachesTheChosenRanksOnAnyHost() {
    String count = "echo $JMPI_RANK $(wc -c)";
    List<String> hosts =
        List.of("--launcher", "fork", "--if-include", "127.0.0.0/8", "-H", "localhost:2,other");
    String input = "x".repeat(600_000);

    assertThat(
            Product.jmpirun(hosts, "--stdin", "all", "sh", "-c", count).input(input).run().lines())
        .containsExactlyInAnyOrder("0 600000", "1 600000", "2 600000");
    assertThat(Product.jmpirun(hosts, "--stdin", 2, "sh", "-c", count).input(input).run().lines())
        .containsExactlyInAnyOrder("0 0", "1 0", "2 600000");
  }

  @Test
  void outputGoesToAFileForEachRankWithErrorsInTheirPlace(@TempDir Path folder) {
    String talk = "echo one; echo two >&2; printf $JMPI_RANK";
    Result result =
        Product.jmpirun(
                List.of(
                    "-np",
                    2,
                    "--merge-stderr-to-stdout",
                    "--output-filename",
                    "100%:NOJOBID,nocopy"),
                List.of("sh", "-c", talk))
            .in(folder)
            .run();

    assertThat(result.succeeded().out() + result.err()).isEmpty();
    assertThat(folder.resolve("100%/rank.1/stdout")).hasContent("one\ntwo\n1");
  }

  @Test
  void outputThatCannotBeWrittenFailsTheJob() {
    Product.require(Files.exists(Path.of("/dev/full")), "/dev/full");
    Result result = Product.jmpirun("-np", 1, "-outfile-pattern", "/dev/full", "echo", "x").run();

    assertThat(result.exitedWith(1).messages()).singleElement().asString().contains("/dev/full");
  }

  @Test
  void aPromptIsShownBeforeItsLineEnds() {
    try (Running job =
        Product.jmpirun("-np", 1, "sh", "-c", "printf 'Size? '; read n; echo got $n").start()) {
      job.awaitLines(1, "Size? ");
      job.endInput("12\n");

      assertThat(job.await().succeeded().out()).isEqualTo("Size? got 12\n");
    }
  }

  @Test
  void aClosedPipeEndsTheJob() {
    Path jmpirun = Product.home().resolve("bin/jmpirun");

    Result result = Product.command("sh", "-c", "\"$0\" -np 2 yes | head -1", jmpirun).run();

    assertThat(result.lines()).containsExactly("y");
  }

  @Test
  void whatTheAgentReportsGoesToStandardError() {
    Result result = Product.jmpirun("-np", 1, "--report-bindings", "true").run().succeeded();

    assertThat(result.out()).isEmpty();
    assertThat(result.err().lines()).singleElement().asString().contains("rank 0");
  }

  @Test
  void theIncubatorWarningIsDropped() {
    Result result =
        Product.jmpirun("-np", 1, "-J--add-modules=jdk.incubator.vector", Scenario.class, "succeed")
            .run();

    assertThat(result.succeeded().err()).isEmpty();
  }
}
