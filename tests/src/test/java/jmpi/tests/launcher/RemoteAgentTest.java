package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Agents that are processes of their own: hosts "east" and "west" are both this machine. */
class RemoteAgentTest {
  private static final int HOST_TIMEOUT_SECONDS = 4;

  private Stage stage;
  private List<Object> reach;
  private List<Object> twoHosts;

  @BeforeEach
  void setStage(@TempDir Path folder) throws IOException {
    stage = new Stage(folder);
    Path login =
        stage.script(
            "login",
            """
            [ $1 = down ] && { echo "no route to $1" >&2; exit 255; }
            echo "Welcome to $1"; shift; exec "$@"
            """);
    reach = List.of("--launch-agent", login, "--if-include", "lo");
    twoHosts = List.of(reach, "-host", "east,west");
  }

  @Test
  void ranksOnSeveralHostsFormOneWorldWithinAPortRangeAndUnderTls() {
    Result result =
        stage
            .scenario(
                "succeed",
                reach,
                "-host",
                "east:2,west",
                "--encrypt",
                "--port-range",
                "24100-24180")
            .run();

    assertThat(result.succeeded().lines()).hasSize(3).allMatch(line -> line.contains("sum 3"));
    assertThat(result.err()).isEmpty();
    stage.assertClear();
  }

  @Test
  void threadsOnSeveralHostsFormOneWorld() {
    Result result =
        stage.scenario("succeed", reach, "-host", "east:2,west:2", "--transport", "threads").run();

    assertThat(result.succeeded().lines()).hasSize(4).allMatch(line -> line.contains("sum 6"));
    assertThat(result.lines().stream().map(line -> line.split(" ", -1)[1]).distinct()).hasSize(2);
  }

  @Test
  void inputOutputAndVariablesCrossToOtherHostsIntact() {
    String input = "0123456789abcde\n".repeat(200_000);
    String value = "a 'b' \"c\" $(id)";

    Result result =
        Product.jmpirun(twoHosts, "-x", "V=" + value, "sh", "-c", "cat; echo \"$V\" >&2")
            .input(input)
            .run();

    assertThat(result.succeeded().out().equals(input)).as("the output equals the input").isTrue();
    assertThat(result.err().lines()).containsExactly(value, value);
  }

  @Test
  void aDeadRankIsNamedWithItsHostRatherThanThePeerThatNoticed() {
    Result result = stage.scenario("halt", twoHosts).run().exitedWith(5);

    assertThat(result.messages()).singleElement().asString().contains("rank 1 on west");
    stage.assertClear();
  }

  @Test
  void aHostWhoseRankNeverCallsInitDoesNotLeaveTheOthersWaiting() {
    Result result =
        Product.jmpirun(
                reach, "-host", "east", Scenario.class, "succeed", ":", "-host", "west", "true")
            .run();

    assertThat(result.exitedWith(1).messages())
        .singleElement()
        .asString()
        .contains("rank 1 on west exited without calling init");
  }

  @Test
  void aMissingCommandIsNamedWithItsHost() {
    Result result = Product.jmpirun(reach, "-host", "east", "no-such-command").run().exitedWith(1);

    assertThat(result.messages()).singleElement().asString().contains("east", "no-such-command");
  }

  @Test
  void aKilledAgentTakesItsRanksAlongAndEndsTheJob() {
    try (Running job = stage.scenario("hang-stubbornly", twoHosts).start()) {
      agentOf(Stage.awaitRank1(job, 2)).destroyForcibly();

      assertThat(job.await().exitedWith(1).messages())
          .singleElement()
          .asString()
          .contains("lost host west");
      stage.awaitClear(job);
    }
  }

  @Test
  void aKilledJmpirunLeavesNothingOnAnyHost() {
    try (Running job = stage.scenario("hang-stubbornly", twoHosts).start()) {
      ProcessHandle agent = agentOf(Stage.awaitRank1(job, 2));
      job.handle().destroyForcibly();

      stage.awaitClear(job);
      job.until(() -> agent.info().commandLine().isEmpty(), "the agent to end");
    }
  }

  @Test
  void aPausedRankIsNoFailureButASilentHostIs() throws InterruptedException {
    try (Running job =
        stage.scenario("hang", twoHosts, "--host-timeout", HOST_TIMEOUT_SECONDS).start()) {
      long rank = Stage.awaitRank1(job, 2);
      long agent = agentOf(rank).pid();
      Running.signal("STOP", rank);
      Thread.sleep(1000L * (HOST_TIMEOUT_SECONDS + 1));
      assertThat(job.errOfJob()).isEmpty();

      Running.signal("STOP", agent);
      try {
        job.until(() -> job.err().contains("lost host west"), "the loss of the host");
      } finally {
        Running.signal("CONT", agent);
      }
      assertThat(job.await().exitedWith(1).messages()).singleElement().asString().contains("4 s");
      stage.awaitClear(job);
    }
  }

  @Test
  void checkHostsReportsEachHostEvenIfOneIsDown() {
    Result result = Product.jmpirun(reach, "-host", "east,down,west", "--check-hosts").run();

    List<String> lines = result.exitedWith(1).lines();
    String facts =
        " +yes +" + Runtime.version().feature() + "\\S* +\\d+ +\\d+ +(\\d+ MB|none) .+ yes";
    assertThat(lines).hasSize(4);
    assertThat(lines.get(1)).matches("east" + facts);
    assertThat(lines.get(2)).matches("down +no.*");
    assertThat(lines.get(3)).matches("west" + facts);
    assertThat(result.err()).contains("no route to down");
  }

  private static ProcessHandle agentOf(long rank) {
    return ProcessHandle.of(rank).flatMap(ProcessHandle::parent).orElseThrow();
  }
}
