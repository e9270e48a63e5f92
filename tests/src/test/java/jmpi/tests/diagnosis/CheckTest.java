package jmpi.tests.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --check} names each error with its lines, and is silent on its correct twin. */
class CheckTest {
  private static final Source SOURCE = Source.of(Mistakes.class);
  private static final List<String> COLLECTIVES =
      List.of("kind", "root", "operator", "count", "blocks");
  private static final List<String> OTHERS =
      List.of("types", "changed", "overlap", "window", "buffered", "forgotten");

  private static Result check(int ranks, String transport, Object... program) {
    return Product.jmpirun(
            List.of("-np", ranks, "--transport", transport, "--check"),
            List.of("--deadlock-interval", 0.1, "--timeout", 90),
            List.of(program))
        .run();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          4 | kind     | kind     | broadcast of 1 x int with root 0 on world, at [broadcast] | rank 3: barrier on world, at [barrier]
          2 | root     | root     | broadcast of 64 x int with root 0 on world, at [root]     | rank 1: broadcast of 64 x int with root 1 on world, at [root]
          3 | operator | operator | allReduce of 1 x double with SUM on world, at [operator]  | rank 2: allReduce of 1 x double with MAX on world, at [operator]
          2 | count    | count    | allReduce of 4 x int with SUM on world, at [count]        | rank 1: allReduce of 5 x int with SUM on world, at [count]
          2 | blocks   | count    | expecting 2 x int from it, at [blocks]                    | sending 3 x int to rank 0 and expecting nothing from it, at [blocks]
          """)
  void collectivesThatDifferEndTheJob(
      int ranks, String mistake, String what, String one, String other) {
    Result result = check(ranks, "threads", Mistakes.class, "wrong", mistake).exitedWith(1);

    assertThat(SOURCE.label(result.err()))
        .startsWith("jmpirun: check: the ranks' collectives differ in " + what + "\n")
        .contains(one, other)
        .hasLineCount(3);
  }

  @Test
  void otherErrorsAreEachReportedOnceWhileTheJobRunsToItsEnd() {
    Result result = check(2, "shm", Mistakes.class, "wrong", OTHERS).exitedWith(1);

    assertThat(result.lines()).containsExactly("TYPE", "TYPE", "TYPE");
    String err = SOURCE.label(result.err());
    assertThat(err)
        .contains(
            """
            check: a message is sent and received with different element types
              rank 0: send of 4 x int to rank 1 with tag 1 on world, at [ints]
              rank 1: startReceive of 4 x float from any rank with tag 1 on world, at [floats]
            """,
            """
              rank 0: send of 4 x long to rank 1 with tag 3 on world, at [longs]
              rank 1: receive of 4 x int from rank 0 with any tag on world, at [too short]
            """,
            """
            check: a request was never completed; wait for it, or test it until it is done
              rank 0: startReceive of 1 x int from rank 1 with tag 7 on world, at [forgotten]
              rank 0: closed MPI, at [closed]
            """,
            """
            check: a message was never received
              rank 0: send of 1 x int to rank 1 with tag 6 on world, at [unwanted]
              rank 1: closed MPI, at [closed]
            """,
            """
              rank 0: send to rank 1 with tag 8 on world, at [send first]
              rank 1: send to rank 0 with tag 8 on world, at [send first]
            """,
            "check: the program works only because small sends are buffered")
        .containsPattern("\\(2 int, 1 double\\).*\\[record]\n.*\\(1 double, 2 int\\).*\\[claimed]")
        .containsPattern(
            "changed while in flight.*\n.*startSend of 3 x double.*\\[started]\n.*\\[awaited]")
        .containsPattern("changed while in flight.*\n.*put of 1 x int.*\\[put]\n.*\\[fence]")
        .containsPattern("receive buffers overlap.*\n.*\\[column]\n.*\\[row]")
        .endsWith("jmpirun: check: found 9 errors\n");
  }

  @Test
  void theCorrectTwinsAreSilent() {
    Result result = check(2, "tcp", Mistakes.class, "mended", COLLECTIVES, OTHERS, "legal");

    assertThat(result.succeeded().err()).isEmpty();
  }

  @Test
  void neitherARevocationNorABacklogIsBlamed() {
    Result result =
        check(
            2,
            "tcp",
            "-x",
            "JMPI_UNEXPECTED_BYTES=4k",
            Mistakes.class,
            "mended",
            "revoked",
            "backlog");

    assertThat(result.succeeded().err()).isEmpty();
  }

  @Test
  void openMpiProgramsAreCheckedAndMayFreeRequests() {
    Source source = Source.ofResource("OpenMpiMistakes.java");

    assertThat(source.label(check(2, "threads", source.file(), "end").exitedWith(1).err()))
        .isEqualTo(
            """
            jmpirun: check: a message is sent and received with different element types
              rank 0: send of 2 x int to rank 1 with tag 1 on world, at [ints]
              rank 1: recv of 2 x float from rank 0 with tag 1 on world, at [floats]
            jmpirun: check: found 1 error
            """);
  }

  @Test
  void mpjProgramsAreCheckedThoughTheirSendIsBuffered() {
    Source source = Source.ofResource("MpjMistakes.java");

    assertThat(source.label(check(2, "threads", source.file()).exitedWith(1).err()))
        .containsPattern(
            "element types\n.*Send of 2 x int.*\\[ints]\n.*Irecv of 2 x float.*\\[floats]")
        .contains(
            "small sends are buffered", "rank 0: Send to rank 1 with tag 1 on world, at [ints]")
        .endsWith("found 2 errors\n");
  }
}
