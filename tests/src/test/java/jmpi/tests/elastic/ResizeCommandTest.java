package jmpi.tests.elastic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import jmpi.tests.elastic.Breather.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResizeCommandTest {
  @TempDir Path folder;

  @Test
  void aJobGrowsAndShrinksOnItsOwnersWordAndOutlivesAFailedGrow() throws IOException {
    List<Object> range = List.of("-np", 5, "--min-np", 1, "--max-np", 6, "-host", "localhost:2");
    try (Running job = jmpirun(range, "--checkpoint-dir", folder, Breather.class, folder).start()) {
      List<Long> first = Report.await(job, 1).pids();
      assertThat(first).as("it starts with what is free").hasSize(2);
      List<String> listed = awaitListed(job);
      assertThat(listed.subList(1, 5))
          .containsExactly("" + job.handle().pid(), "2", "1-6", "running");
      String id = listed.getFirst();

      Files.createFile(folder.resolve("linger"));
      assertThat(jmpirun("resize", id.substring(0, 9), 1).run().succeeded().lines())
          .containsExactly("job " + id + " resized from 2 to 1 ranks");
      Running.signal("TERM", first.getLast()); // It has left, so the job does not stop.
      assertThat(refusal(id, 7)).endsWith("its maximum is 6");
      Files.delete(folder.resolve("linger"));
      job.until(() -> ProcessHandle.of(first.getLast()).isEmpty(), "the leaver's exit");
      assertThat(refusal(id, 3)).contains("only 2 slots");
      Files.createFile(folder.resolve("poison"));
      assertThat(refusal(id, 2)).contains("a new rank on localhost threw", "poisoned");
      Files.delete(folder.resolve("poison"));
      jmpirun("resize", job.handle().pid(), 2).run().succeeded();

      assertThat(Report.await(job, 3).pids()).hasSize(2).startsWith(first.getFirst());
      Files.createFile(folder.resolve("finish"));
      assertThat(job.await().succeeded().messages()).hasSize(2);
      assertThat(folder.resolve("jobs")).isEmptyDirectory();
    }
  }

  @Test
  void aJobThatIsNotMalleableSaysSoAndAKilledOneIsForgotten() throws IOException {
    try (Running job = jmpirun("-np", 1, "sleep", 600).start()) {
      List<String> listed = awaitListed(job);
      assertThat(listed).contains("fixed").endsWith("sleep", "600");
      assertThat(refusal(listed.getFirst(), 2)).contains("it is not malleable");

      job.handle().destroyForcibly();
      job.await();
      Path users = Files.createFile(folder.resolve("jobs/0123456789abcdef"));
      assertThat(jmpirun("resize", listed.getFirst(), 2).run().exitedWith(2).err())
          .contains("you have no job");
      assertThat(folder.resolve("jobs").toFile().listFiles()).containsExactly(users.toFile());
    }
  }

  @Test
  void aFolderOfJobsThatOthersCouldEnterIsRefused() throws IOException {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.setPosixFilePermissions(jobs, PosixFilePermissions.fromString("rwxrwxrwx"));

    assertThat(jmpirun("list").run().exitedWith(1).err()).contains(jobs.toString(), "mode 700");
  }

  @Test
  void aJobWhoseMinimumDoesNotFitIsRefused() {
    assertThat(jmpirun("--min-np", 3, "-host", "localhost:2", "true").run().exitedWith(2).err())
        .contains("at least 3 ranks", "only 2");
  }

  private Command jmpirun(Object... words) {
    return Product.jmpirun(words).env("JMPI_JOBS_DIR", folder.resolve("jobs"));
  }

  private List<String> awaitListed(Running job) {
    job.until(() -> hasSocket(folder.resolve("jobs")), "the job's socket");
    List<String> lines;
    do {
      lines = jmpirun("list").run().succeeded().lines();
      assertThat(lines).hasSize(2);
    } while (lines.getLast().contains("no answer")); // A stalled job is given only three seconds.
    return List.of(lines.getLast().split(" +", -1));
  }

  private static boolean hasSocket(Path jobs) {
    String[] names = jobs.toFile().list((_, name) -> !name.startsWith("."));
    return names != null && names.length > 0;
  }

  private String refusal(String id, int size) {
    Result refused = jmpirun("resize", id, size).run().exitedWith(1);
    assertThat(refused.messages()).hasSize(1);
    return refused.err().strip();
  }
}
