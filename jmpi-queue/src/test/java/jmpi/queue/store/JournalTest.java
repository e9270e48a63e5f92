package jmpi.queue.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import jmpi.queue.core.Change;
import jmpi.queue.core.Job;
import jmpi.queue.core.JobSpec;
import jmpi.queue.core.Power;
import jmpi.queue.core.QueueState;
import jmpi.queue.core.QueueState.Sample;
import jmpi.queue.core.SizeRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  /** It has every kind of change. */
  private static final Path STORED = Path.of("src/test/resources/journal-version-1.jsonl");

  @TempDir Path folder;

  @Test
  void aJournalOfVersion1IsReadWhole() {
    QueueState state = new Journal(STORED).state();
    Job first = state.job(1);

    assertThat(first.spec())
        .isEqualTo(
            new JobSpec("plate é", "--max-np 4 laplace", new SizeRange(1, 2, 4, 2), 5, 60_000));
    assertThat(state.jobs())
        .extracting(Job::state)
        .containsExactly(Job.State.WAITING, Job.State.CANCELLED);
    assertThat(List.of(first.waited(11_000), first.ran(11_000))).containsExactly(3000L, 7000L);
    assertThat(List.of(first.runs(), first.resizes(), first.size())).containsExactly(1, 1, 4);
    assertThat(state.job(2).status()).hasValue(143);
    assertThat(state.isOnBattery()).isTrue();
    assertThat(state.host("n1").isOwn()).isTrue();
    assertThat(state.host("n2").power()).isEqualTo(Power.OFF);
    assertThat(state.samples())
        .containsExactly(
            new Sample(1000, 0, 4),
            new Sample(2000, 2, 4),
            new Sample(3000, 4, 4),
            new Sample(9000, 0, 2));
  }

  @Test
  void cutAtAnyByteItOpensWithItsWholeRecords() throws IOException {
    byte[] bytes = Files.readAllBytes(STORED);
    Path file = folder.resolve("journal");
    long time = 0;
    for (int length = 0; length <= bytes.length; length++) {
      long next = new Journal(Files.write(file, Arrays.copyOf(bytes, length))).state().time();
      assertThat(next == time || bytes[length - 1] == '\n').isTrue();
      time = next;
    }
    assertThat(time).isEqualTo(11_000);
  }

  @Test
  void theNextRecordReplacesATornOneAndAReaderFollows() throws IOException {
    String whole = Files.readString(STORED);
    Path file =
        Files.writeString(folder.resolve("journal"), whole + "{\"millis\":12" + "\0".repeat(500));
    Journal reader = new Journal(file);

    new Journal(file).append(List.of(new Change.Ended(1, Job.State.FAILED, 7)), 12_000);
    reader.catchUp();

    assertThat(file)
        .content(UTF_8)
        .isEqualTo(
            whole
                + "{\"millis\":12000,\"change\":\"ended\",\"job\":1,\"state\":\"FAILED\",\"status\":7}\n");
    assertThat(reader.state().job(1).status()).hasValue(7);
  }

  @Test
  void damageAndALaterFormatAreRefused() throws IOException {
    String whole = Files.readString(STORED);
    Path file = folder.resolve("journal");
    assertThatThrownBy(
            () -> new Journal(Files.writeString(file, whole.replace("\"resized\",", "?"))))
        .hasMessageStartingWith(file + ":6: the record is damaged");
    assertThatThrownBy(
            () ->
                new Journal(Files.writeString(file, whole.replace("\"format\":1", "\"format\":2"))))
        .hasMessage(file + " has format 2, and this release reads up to 1");
  }
}
