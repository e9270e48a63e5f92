package jmpi.queue.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hostfile.Hostfile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobFolderTest {
  @TempDir Path folder;

  @Test
  void aLaunchOfVersion1IsReadWhole() throws IOException {
    Files.copy(Path.of("src/test/resources/launch-version-1.json"), folder.resolve("launch.json"));
    assertThat(new JobFolder(folder).launch())
        .isEqualTo(
            new Launch(
                "/work",
                Map.of("A", "b c"),
                List.of("-np", "2"),
                List.of("laplace", "--size", "9")));
  }

  @Test
  void aJobsHostfileKeepsTheLoginAndAllowsNoMoreThanItsSlots() throws IOException {
    HostEntry login = Hostfile.parse("ann@fd00::1 slots=8 port=2222", "").getFirst();
    JobFolder job = new JobFolder(folder);
    job.allow(Map.of(login.name(), 3), _ -> login);
    assertThat(Hostfile.read(job.hostfile()))
        .isEqualTo(Hostfile.parse("ann@[fd00::1]:2222 slots=3 max_slots=3", ""));
  }
}
