package jmpi;

import static jmpi.CheckpointTest.runUnfinished;
import static jmpi.WindowTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import jmpi.MpiException.Kind;
import jmpi.internal.runtime.ThreadJobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Which runs take up a checkpoint, and which leave it alone. */
@ExtendWith(CommandLine.class)
class ResumingTest {
  private static final Map<String, String> ASKED = Map.of("checkpoint.resume", "true");

  private final List<Integer> results = new CopyOnWriteArrayList<>();

  @TempDir Path folder;

  private Malleable jobOn(Communicator world) {
    Malleable job = Malleable.of(world, "keep");
    job.checkpointIn(folder, Duration.ZERO);
    return job;
  }

  /** Starts from its input or else from the checkpoint, saves that, and notes it as its result. */
  private void keep(Malleable job, int input) {
    Replicated<Integer> value = job.replicated("value", Codec.of(Integer.class), input);
    job.safePoint();
    job.safePoint();
    if (job.world().rank() == 0) {
      results.add(value.get());
    }
  }

  private RankProgram keeping(int input) {
    return world -> {
      try (Malleable job = jobOn(world)) {
        keep(job, input);
      }
    };
  }

  private void becomeANewProcess() {
    CheckpointTest.becomeANewProcess(folder);
  }

  @Test
  void otherArgumentsOrAnotherProgramAreRefusedUnlessAskedFor() {
    CommandLine.set("Heat 100");
    runUnfinished(2, Map.of(), keeping(100));

    becomeANewProcess();
    CommandLine.set("Heat 999");
    assertRefused(Kind.IO, "by \"Heat 100\", not \"Heat 999\"", () -> Mpi.run(2, keeping(999)));
    becomeANewProcess();
    CommandLine.set("Cold 100");
    assertRefused(Kind.IO, "by \"Heat 100\", not \"Cold 100\"", () -> Mpi.run(2, keeping(999)));
    becomeANewProcess();
    Fabric.THREADS.run(3, ASKED, keeping(999));

    assertThat(results).containsExactly(100, 100);
  }

  @Test
  void aProgramMayNameItsInputInPlaceOfItsArguments() {
    runUnfinished(1, Map.of(), dependingOn("mesh a", 1));
    becomeANewProcess();
    CommandLine.set("Sample --verbose");

    assertRefused(Kind.IO, "mesh a", () -> Mpi.run(1, dependingOn("mesh b", 2)));
    becomeANewProcess();
    Mpi.run(1, dependingOn("mesh a", 3));

    assertThat(results).containsExactly(1, 1);
  }

  private RankProgram dependingOn(String text, int input) {
    return world -> {
      Malleable job = jobOn(world);
      job.dependsOnlyOn(text);
      keep(job, input);
    };
  }

  @Test
  void aFinishedRunIsResumedOnlyWhenAskedFor() {
    Mpi.run(2, keeping(1));
    becomeANewProcess();
    Mpi.run(2, world -> keep(jobOn(world), 2));
    becomeANewProcess();
    Mpi.run(2, keeping(3));
    becomeANewProcess();
    Fabric.THREADS.run(2, ASKED, keeping(4));

    assertThat(results).containsExactly(1, 2, 3, 3);
  }

  @Test
  void aRunThatCatchesItsFailureOutsideTheBlockHasNotFinished() {
    Mpi.run(
        1,
        world ->
            assertThatThrownBy(
                    () -> {
                      try (Malleable job = jobOn(world)) {
                        keep(job, 1);
                        assertThat(results).isEmpty();
                      }
                    })
                .isInstanceOf(AssertionError.class));
    becomeANewProcess();
    Mpi.run(1, keeping(2));

    assertThat(results).containsExactly(1, 1);
  }

  @Test
  void norHasOneInWhichAnotherRankFailsAfterRankZeroIsDone() {
    RankProgram failingLate =
        world -> {
          keeping(1).run(world);
          if (world.rank() == 1) {
            Thread.sleep(100);
            throw new IllegalStateException("cannot write the results");
          }
        };
    assertThatThrownBy(() -> Mpi.run(2, failingLate)).hasMessage("cannot write the results");
    becomeANewProcess();
    Mpi.run(2, keeping(2));

    assertThat(results).containsExactly(1, 1);
  }

  @Test
  void aRankThatNeedsRankZeroHearsOfItsCloseThoughItWaitsThere() {
    Mpi.run(
        2,
        world -> {
          keeping(1).run(world);
          if (world.rank() == 1) {
            assertRefused(
                Kind.PEER_LOST, "has closed MPI", () -> world.receive(Data.empty(), 0, 7));
          }
        });
  }

  @Test
  void norHasOneThatAFinallyBlockClosesThroughAHelper() {
    Mpi.run(
        1,
        world ->
            assertThatThrownBy(() -> failWithCleanUp(jobOn(world)))
                .isInstanceOf(AssertionError.class));
    becomeANewProcess();
    Mpi.run(1, keeping(2));

    assertThat(results).containsExactly(1, 1);
  }

  private void failWithCleanUp(Malleable job) {
    try {
      keep(job, 1);
      assertThat(results).isEmpty();
    } finally {
      shutDown(job);
    }
  }

  private static void shutDown(Malleable job) {
    job.close();
  }

  @Test
  void theNextComputationOfAProcessDoesNotResumeAFailedOne() {
    runUnfinished(2, Map.of(), keeping(1));
    Mpi.run(2, keeping(2));

    assertThat(results).containsExactly(1, 2);
  }

  @Test
  void eachComputationOfAProcessResumesFromItsOwnCheckpoint() {
    Mpi.run(2, keeping(1));
    runUnfinished(2, Map.of(), keeping(2));
    becomeANewProcess();
    Mpi.run(2, keeping(3));
    Mpi.run(2, keeping(4));
    Mpi.run(2, keeping(5));

    assertThat(results).containsExactly(1, 2, 3, 2, 5);
  }

  @Test
  void aSecondJobInThisJvmIsRefused() {
    Mpi.run(
        1,
        world -> {
          keep(jobOn(world), 1);
          assertRefused(Kind.IO, "another job is using it", () -> Mpi.run(2, keeping(2)));
        });
  }

  @Test
  void spawnedWorldsHaveFoldersOfTheirOwn() {
    ThreadJobs.runSpawning(
        new int[1],
        Map.of("transport", "threads"),
        mpi -> {
          if (mpi.parent().isPresent()) {
            Intercommunicator parent = mpi.parent().get();
            int[] input = {0};
            parent.receive(Data.of(input), 0, 0);
            keep(jobOn(mpi.world()), input[0]);
            parent.barrier();
            return;
          }
          keep(jobOn(mpi.world()), 1);
          for (int input : new int[] {2, 3}) {
            Intercommunicator child = mpi.world().spawn(List.of(Launch.of(1, "same")), 0);
            child.send(Data.of(new int[] {input}), 0, 0);
            child.barrier();
          }
        });

    assertThat(results).containsExactly(1, 2, 3);
  }

  @Test
  void aSaveThatWouldLoseAMessageFailsOnAllRanks() {
    Fabric.TCP.run(
        3,
        world -> {
          Malleable job = jobOn(world);
          job.safePoint();
          if (world.rank() == 2) {
            world.send(Data.empty(), 1, 7);
          }
          assertRefused(Kind.STATE, "rank 2's message with tag 7", job::safePoint);
          if (world.rank() == 1) {
            world.receive(Data.empty(), 2, 7);
          }
        });

    assertThat(folder.resolve("checkpoint.jmpi")).doesNotExist();
  }
}
