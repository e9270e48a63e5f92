package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which ranks end by themselves. The other ranks would otherwise wait for ever. */
class EndingTest {
  private Stage stage;

  @BeforeEach
  void setStage(@TempDir Path folder) {
    stage = new Stage(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          throw-stubbornly   | shm     | 1 | threw an exception
          throw              | tcp     | 1 | threw an exception
          throw              | threads | 1 | threw an exception
          abort              | shm     | 7 | aborted the job: the mesh is broken
          exit-3             | shm     | 3 | exited with status 3, before closing
          exit-3             | threads | 3 | exited with status 3, before closing
          exit-0             | shm     | 1 | exited without closing
          exit-0-stubbornly  | shm     | 1 | exited without closing
          halt               | tcp     | 5 | exited with status 5
          exit-4-after-close | shm     | 4 | exited with status 4
          exit-4-after-close | threads | 4 | exited with status 4
          skip-init          | shm     | 1 | exited without calling init
          """)
  void oneRanksFailureEndsAllWithOneMessageAndLeavesNothing(
      String deed, String transport, int status, String message) {
    Result result = stage.scenario(deed, "-np", 2, "--transport", transport).run();

    result.exitedWith(status);
    assertThat(result.messages())
        .singleElement()
        .asString()
        .contains("rank 1 on localhost", message);
    stage.assertClear();
  }

  @Test
  void onlyTheFirstTraceIsShownWhenEveryRankThrows() {
    Result result = stage.scenario("all-throw", "-np", 3).run().exitedWith(1);

    assertThat(result.err()).containsOnlyOnce("everybody fails").contains("Scenario.java:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp", "threads"})
  void exitAfterCloseIsSuccessAndLetsSlowerRanksFinish(String transport) {
    Result result = stage.scenario("exit-0-after-close", "-np", 2, "--transport", transport).run();

    assertThat(result.succeeded().lines()).contains("received 42");
    assertThat(result.err()).isEmpty();
    stage.assertClear();
  }

  @Test
  void aSecondInitIsRefused() {
    Result result = stage.scenario("init-twice", "-np", 1).run().exitedWith(1);

    assertThat(result.err()).contains("called init before");
  }

  @Test
  void aTimeOutEndsTheJobWithStatus124() {
    Result result = stage.scenario("hang-stubbornly", "-np", 2, "--timeout", 1).run();

    assertThat(result.exitedWith(124).messages()).singleElement().asString().contains("1 s");
    stage.assertClear();
  }

  @Test
  void aTimeOutEndsAJobWhoseOutputNobodyReads() {
    String stalled =
        """
        { "$0" -np 1 --timeout 1 yes 2>&1; echo $? >status; } |
          until [ -s status ]; do sleep 0.1; done
        cat status""";
    Path jmpirun = Product.home().resolve("bin/jmpirun");

    Result result = Product.command("sh", "-c", stalled, jmpirun).in(stage.folder()).run();

    assertThat(result.lines()).containsExactly("124");
  }

  @Test
  void aTimeOutCoversAskingHostsForTheirCores() throws Exception {
    Path login = stage.script("login", "while read -r line; do :; done");
    Path hosts = Files.writeString(stage.folder().resolve("hosts"), "east\n");

    Result result =
        Product.jmpirun("--launch-agent", login, "-f", hosts, "--timeout", 1, "true").run();

    assertThat(result.exitedWith(124).messages()).singleElement().asString().contains("its hosts");
  }

  @Test
  void aFailingScriptEndsTheOthersAndTheirChildren() throws Exception {
    Path child =
        stage.script("child", "trap '' TERM; touch \"$0.runs\"; while :; do sleep 1; done");
    Path script =
        stage.script(
            "script",
            """
            [ $JMPI_RANK = 0 ] && "$1"
            until [ -e "$1.runs" ]; do sleep 0.05; done
            exit 9""");

    Result result = Product.jmpirun("-np", 2, script, child).run().exitedWith(9);

    assertThat(result.messages())
        .containsExactly("jmpirun: rank 1 on localhost exited with status 9");
    stage.assertClear();
  }
}
