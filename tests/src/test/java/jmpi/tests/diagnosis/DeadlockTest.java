package jmpi.tests.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** jmpirun explains a job that cannot go on, and leaves alone one that can. */
class DeadlockTest {
  private static final Source SOURCE = Source.of(Hangs.class);
  private static final List<Object> QUICKLY = List.of("--deadlock-interval", 0.1, "--timeout", 90);

  private static Command hang(int ranks, String transport, Object... arguments) {
    return Product.jmpirun(
        "-np", ranks, "--transport", transport, QUICKLY, Hangs.class, List.of(arguments));
  }

  private static String report(Command command) {
    return SOURCE.label(command.run().exitedWith(1).err());
  }

  @Test
  void aRingOfSendsIsFoldedAndItsCycleNamed() {
    assertThat(report(hang(4, "threads", "ring")))
        .startsWith(
            """
            jmpirun: deadlock: no rank can go on
              ranks 0-2: send to its rank + 1 with tag 3 on world, at [ring]
              rank 3: send to rank 0 with tag 3 on world, at [ring]
            """)
        .contains(
            "cause: a cycle: rank 0 waits for rank 1, which waits for rank 2, which waits for rank 3,"
                + " which waits for rank 0");
  }

  @Test
  void aMessageWithAnotherTagIsANearMiss() {
    assertThat(report(hang(2, "tcp", "tags")))
        .isEqualTo(
            """
            jmpirun: deadlock: no rank can go on
              rank 0: receive from rank 0 (world rank 1) with tag 1 on communicator reversed, at [answer]
              rank 1: awaitAny for a message from rank 0 with tag 8 on world, at [question]
              near miss: rank 1 has a message from rank 0 with tag 7 on world, but waits for tag 8
              cause: a cycle: rank 0 waits for rank 1, which waits for rank 0
            """);
  }

  @Test
  void aRankThatCaughtItsExceptionAfterClosingIsNamed() {
    // No search for deadlocks, whose verdict would race with the failure of the call.
    List<Object> options = List.of("--deadlock-interval", 0, "--timeout", 90);
    Command job =
        Product.jmpirun("-np", 2, "--transport", "threads", options, Hangs.class, "caught");

    assertThat(report(job))
        .contains(
            "this call needs world rank 1, which has closed MPI",
            "at [sum]",
            "rank 1: finished: closed MPI at [opened]",
            "when an exception leaves its try (Mpi ...) block");
  }

  @Test
  void waitsInFilesWindowsAndRequestsAreExplained(@TempDir Path folder) {
    assertThat(report(hang(4, "threads", "services", folder.resolve("file"))))
        .containsPattern("rank 0: writeAll.*, at \\[write]")
        .containsPattern("rank 1: lock.*, at \\[lock]")
        .containsPattern("rank 2: fence.*, at \\[fence]")
        .contains("rank 3: await for a collective on world, at [barrier]");
  }

  @Test
  void aFacadesRankThatWaitsInFinalizeHasFinished() {
    Source source = Source.ofResource("OpenMpiMistakes.java");
    // The call fails after one interval, and only half of one later a deadlock would be reported.
    Result result =
        Product.jmpirun(
                "-np", 2, "--transport", "threads", "--deadlock-interval", 4, source.file(), "hang")
            .run();

    assertThat(source.label(result.exitedWith(1).err()))
        .contains("needs world rank 0, which has called Finalize", "at [one too many]");
  }

  @Test
  void aCycleAmongSomeRanksIsReportedAndTheOthersMayStillEndIt() {
    try (Running job = hang(4, "threads", "some").start()) {
      job.until(() -> job.err().contains("cause:"), "the report");
      job.endInput("a");
      Result result = job.await().succeeded();

      assertThat(result.lines()).containsExactly("REVOKED", "REVOKED");
      assertThat(SOURCE.label(result.err()))
          .contains(
              "warning: deadlock: ranks 1-2 are blocked for good, while the other ranks go on",
              "at [cycle]",
              "cause: a cycle: rank 1 waits for rank 2, which waits for rank 1")
          .doesNotContain("rank 3");
    }
  }

  @Test
  void aRankThatWaitsOutsideTheLibraryForEverIsShownInAWarning() {
    try (Running job = hang(2, "shm", "latch").start()) {
      job.until(() -> job.err().contains("cause:"), "the warning");

      assertThat(SOURCE.label(job.err()))
          .startsWith("jmpirun: warning: every rank is blocked")
          .contains("rank 1: waits for another thread, at [latch]");
    }
  }

  @Test
  void aPoolThatKeepsAFinishedJobAliveIsNamed() {
    assertThat(report(hang(2, "shm", "forgotten")))
        .startsWith(
            """
            jmpirun: main has ended, but a thread that it left behind would keep the job alive for ever
              rank 0: exited
              rank 1: finished: closed MPI at [closed]
                  thread "forgotten": idle
            """);
  }

  @Test
  void aThreadThatStillWorksAfterMainIsNamedAndLeftToFinish() {
    try (Running job = hang(2, "threads", "lingers").start()) {
      job.until(() -> job.err().contains("thread \"reader\""), "the warning");
      job.endInput("a");

      assertThat(job.await().succeeded().err()).startsWith("jmpirun: warning: main has ended");
    }
  }

  @Test
  void theThreadsOfCheckpointsAndPortsHideNoDeadlock(@TempDir Path folder) {
    Command job =
        Product.jmpirun("-np", 2, QUICKLY, "--checkpoint-dir", folder, Hangs.class, "checkpoints");

    assertThat(report(job.env("JMPI_TCP_BIND", "127.0.0.1")))
        .startsWith("jmpirun: deadlock: no rank can go on")
        .contains("at [after the safe point]");
  }

  @Test
  void aTimerOrAVirtualThreadThatMayYetSendGivesOnlyAWarning() {
    try (Running job = hang(2, "shm", "helpers").start()) {
      job.until(() -> SOURCE.label(job.err()).contains("[for the timer]"), "the first warning");
      job.type("a");
      job.until(() -> job.err().contains("helper (virtual)"), "the second warning");
      job.endInput("b");

      assertThat(SOURCE.label(job.await().succeeded().err()))
          .contains(
              "jmpirun: warning: every rank is blocked", "thread \"timer\": running, at [input]")
          .doesNotContain("deadlock");
    }
  }

  @Test
  void anIdleSchedulerCountsWhateverItsNameAndWhicheverRankStartedIt() {
    assertThat(hang(2, "threads", "scheduled").run().succeeded().err()).doesNotContain("deadlock");
  }

  /** Each view takes many intervals, or comes only after the signal: time enough for a verdict. */
  @Test
  void aSlowOrStoppedRankIsShownOnSignalButIsNoDeadlock() {
    try (Running job = hang(2, "shm", "slow").start()) {
      String line = job.awaitLines(1, "rank 1 is ").getFirst();
      long second = Long.parseLong(line.substring("rank 1 is ".length()));
      awaitView(job, "rank 0: running, at [input]\n  rank 1: receive from rank 0 with tag 0");

      Running.signal("STOP", second);
      job.endInput("a");
      awaitView(job, "at [second]\n  rank 1: no answer");
      assertThat(job.err()).doesNotContain("deadlock");

      Running.signal("CONT", second);
      assertThat(SOURCE.label(job.await().exitedWith(1).err()))
          .contains("rank 1: finished: closed MPI at [closed]");
    }
  }

  private static void awaitView(Running job, String text) {
    for (int asked = 1; !SOURCE.label(job.err()).contains(text); asked++) {
      int views = job.err().split("ranks now:", -1).length;
      assertThat(asked).as("views without %s in %s", text, job.err()).isLessThan(50);
      Running.signal("USR1", job.handle().pid());
      job.until(() -> job.err().split("ranks now:", -1).length > views, "a view");
    }
  }

  @Test
  void aTimeOutShowsWhereEachRankIs() {
    // The limit runs from jmpirun's start, and a loaded machine may need more to get there.
    String err = "";
    for (int seconds = 2; seconds < 60 && !err.contains("[ring]"); seconds *= 3) {
      Command job =
          Product.jmpirun(
              "-np",
              2,
              "--transport",
              "threads",
              "--deadlock-interval",
              0,
              "--timeout",
              seconds,
              Hangs.class,
              "ring");
      err = SOURCE.label(job.run().exitedWith(124).err());
    }

    assertThat(err)
        .contains("s (--timeout)\n  rank 0: send to rank 1 with tag 3 on world, at [ring]");
  }
}
