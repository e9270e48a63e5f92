package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import jmpi.Malleable.Outcome;
import jmpi.Numbered.Axis;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(CommandLine.class)
class CheckpointTest {
  private static final Path SAMPLES = Path.of("src/test/resources/checkpoints");
  private static final Path SAMPLE = SAMPLES.resolve("version-2.jmpi");
  private static final List<Numbered> SAMPLE_ARRAYS =
      List.of(
          new Numbered(double[][].class, List.of(new Axis(3, 0, 1, 1), new Axis(2, 0, 0, 1))),
          new Numbered(short[].class, List.of(new Axis(7, 2, 0, 0))),
          new Numbered(boolean[].class, List.of(new Axis(5, 0, 0, 0))));

  record Note(String text, long number) {}

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("checkpoint.jmpi");
  }

  /** Only the lock's file tells a process what it has done in a folder. */
  static void becomeANewProcess(Path folder) {
    var _ = folder.resolve(".lock").toFile().delete();
  }

  /** Runs a program that then fails, so that its checkpoint is of a run which has not finished. */
  static void runUnfinished(int ranks, Map<String, String> settings, RankProgram program) {
    RuntimeException cut = new IllegalStateException("cut short");
    try {
      Fabric.THREADS.run(
          ranks,
          settings,
          world -> {
            Communicator own = world.duplicate();
            program.run(world);
            own.barrier();
            throw cut;
          });
    } catch (IllegalStateException e) {
      assertThat(e).isSameAs(cut);
    }
  }

  /** Fills and saves the state, or else checks what was restored. */
  private void run(int ranks, String name, List<Numbered> shapes, Outcome expected) {
    becomeANewProcess(folder);
    runUnfinished(
        ranks,
        Map.of(),
        world -> {
          Malleable job = Malleable.of(world, name);
          job.checkpointIn(folder, Duration.ofDays(1));
          List<DistributedArray<?>> arrays = new ArrayList<>();
          shapes.forEach(shape -> arrays.add(shape.register(job, "array " + arrays.size())));
          Tokens tokens = Tokens.register(job);
          Replicated<Note> note = job.replicated("note", Codec.of(Note.class), new Note("", 0));
          assertThat(job.safePoint()).isEqualTo(expected);
          if (expected == Outcome.FRESH) {
            for (int n = 0; n < arrays.size(); n++) {
              shapes.get(n).fill(arrays.get(n), 1);
            }
            tokens.held = Tokens.dueTo(world);
            note.set(new Note("kept", 42));
            job.requestCheckpoint();
            job.safePoint();
            return;
          }
          for (int n = 0; n < arrays.size(); n++) {
            shapes.get(n).check(arrays.get(n), 1, world);
          }
          assertThat(tokens.held).isEqualTo(Tokens.dueTo(world));
          assertThat(note.get()).isEqualTo(new Note("kept", 42));
        });
  }

  private void assertRefused(byte[] content, String... reasons) throws IOException {
    Files.write(file(), content);
    assertThatThrownBy(() -> run(2, "sample", SAMPLE_ARRAYS, Outcome.RESTORED))
        .isInstanceOf(MpiException.class)
        .hasMessageContaining("cannot resume from " + file())
        .hasMessageContainingAll(reasons);
    assertThat(file()).hasBinaryContent(content);
  }

  @Test
  void arraysOfEveryShapeAreRestoredAtAnyRankCount() {
    Random random = new Random(11);
    List<Numbered> shapes = Stream.generate(() -> Numbered.random(random)).limit(40).toList();

    run(4, "shapes", shapes, Outcome.FRESH);

    for (int ranks : new int[] {1, 3, 4, 6}) {
      run(ranks, "shapes", shapes, Outcome.RESTORED);
    }
  }

  @Test
  void arraysLongerThanRankZerosBufferAreRestored() {
    List<Numbered> shapes =
        List.of(
            new Numbered(long[].class, List.of(new Axis(2, 0, 0, 0), new Axis(530_000, 999, 1, 0))),
            new Numbered(
                double[][].class, List.of(new Axis(750, 0, 1, 1), new Axis(750, 0, 1, 1))));

    run(2, "long", shapes, Outcome.FRESH);

    run(3, "long", shapes, Outcome.RESTORED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"version-1.jmpi", "version-2.jmpi"})
  void theSampleOfEveryVersionOpens(String sample) throws IOException {
    Files.copy(SAMPLES.resolve(sample), file());

    run(2, "sample", SAMPLE_ARRAYS, Outcome.RESTORED);
  }

  @Test
  void whatIsWrittenIsVersionTwo() {
    run(3, "sample", SAMPLE_ARRAYS, Outcome.FRESH);

    assertThat(file()).hasSameBinaryContentAs(SAMPLE);
  }

  @Test
  void aFlippedBitOrALostEndIsFound() throws IOException {
    byte[] sample = Files.readAllBytes(SAMPLE);
    for (int fromEnd = 1; fromEnd <= sample.length - 12; fromEnd += fromEnd < 12 ? 1 : 29) {
      byte[] flipped = sample.clone();
      flipped[sample.length - fromEnd] ^= 0x10;
      assertRefused(flipped, "it is damaged");
      assertRefused(Arrays.copyOf(sample, sample.length - fromEnd), "it is cut short");
    }
    assertRefused(Arrays.copyOf(sample, sample.length + 1), "goes on after its end");
  }

  @Test
  void aForeignFileIsNamedAndLeftAlone() throws IOException {
    byte[] newer = Files.readAllBytes(SAMPLE);
    newer[8] = 3;
    assertRefused(newer, "format version 3, and this jmpi reads 1 to 2");
    assertRefused(new byte[0], "not a checkpoint");
    assertRefused(new byte[100], "not a checkpoint");

    Files.delete(file());
    run(1, "another", SAMPLE_ARRAYS, Outcome.FRESH);
    assertRefused(Files.readAllBytes(file()), "it belongs to \"another\", not \"sample\"");

    Files.delete(file());
    run(1, "sample", SAMPLE_ARRAYS.subList(0, 1), Outcome.FRESH);
    assertRefused(Files.readAllBytes(file()), "it holds \"array 0: double[1+3+1][0+2+1], note");
  }

  @Test
  void aFolderThatIsAFileFailsTheStart() throws IOException {
    folder = Files.createFile(folder.resolve("plain"));

    assertThatThrownBy(() -> run(2, "sample", SAMPLE_ARRAYS, Outcome.FRESH))
        .hasMessageContainingAll(folder.toString(), "it is not a folder");
  }

  @Test
  void theSettingsSaveEverySoManySafePointsOrSeconds() {
    assertThat(count(11, "checkpoint.iterations", "4")).isZero();
    assertThat(count(11, "checkpoint.interval", "0")).isEqualTo(8);
    assertThat(count(11, "checkpoint.interval", "3600")).isEqualTo(10);
  }

  @Test
  void theProgramsFolderGoesBeforeTheOneMadeUpForRestarts() {
    Path madeUp = folder.resolve("made up");
    Fabric.THREADS.run(
        1,
        Map.of("restart.dir", madeUp.toString()),
        world -> {
          Malleable job = Malleable.of(world, "own folder");
          job.checkpointIn(folder, Duration.ZERO);
          job.safePoint();
          job.safePoint();
        });

    assertThat(file()).exists();
    assertThat(madeUp).doesNotExist();
  }

  @Test
  void ownStateIsDealtOutWithTheOtherStateInPlace() {
    for (Outcome first : List.of(Outcome.FRESH, Outcome.RESTORED)) {
      becomeANewProcess(folder);
      Fabric.THREADS.run(
          1,
          Map.of("checkpoint.resume", "true"),
          world -> {
            Malleable job = Malleable.of(world, "box");
            job.checkpointIn(folder, Duration.ofDays(1));
            // Its name comes after that of the state which reads it.
            Replicated<Integer> width = job.replicated("width", Codec.of(Integer.class), 0);
            job.register("atoms", Codec.of(Integer.class), needingAWidth(width));
            Outcome outcome = job.safePoint();
            if (outcome != Outcome.RESIZED) {
              assertThat(outcome).isEqualTo(first);
              width.set(7);
              job.requestCheckpoint();
              job.requestSize(2);
              assertThat(job.safePoint()).isEqualTo(Outcome.RESIZED);
            }
          });
    }
  }

  private static Redistribution<Integer> needingAWidth(Replicated<Integer> width) {
    return new Redistribution<>() {
      @Override
      public List<Integer> split(int ranks) {
        return Collections.nCopies(ranks, width.get());
      }

      @Override
      public void merge(List<Integer> parcels) {
        assertThat(parcels).containsOnly(7);
        assertThat(width.get()).isEqualTo(7);
      }
    };
  }

  /** Counts up to the end, and gives the number that it started from. */
  private int count(int end, String setting, String value) {
    int[] first = {0};
    becomeANewProcess(folder);
    runUnfinished(
        2,
        Map.of("checkpoint.dir", folder.toString(), setting, value),
        world -> {
          Malleable job = Malleable.of(world, "count");
          Replicated<Integer> step = job.replicated("step", Codec.of(Integer.class), 0);
          for (; step.get() < end; step.set(step.get() + 1)) {
            if (job.safePoint() == Outcome.RESTORED) {
              first[0] = step.get();
            }
          }
        });
    return first[0];
  }
}
