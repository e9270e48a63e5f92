package jmpi.launcher.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostMemoryTest {
  @TempDir Path folder;

  @Test
  void limitOfABatchJobHoldsForItsSteps() throws IOException {
    write("cgroup/slurm/memory.max", "4294967296");
    write("cgroup/slurm/job/memory.max", "1073741824");
    write("cgroup/slurm/job/step/memory.max", "max");
    assertThat(limit("0::/slurm/job/step")).isEqualTo(1024);
  }

  @Test
  void containerSeesItsLimitAtTheTop() throws IOException {
    write("cgroup/memory/memory.limit_in_bytes", "536870912");
    assertThat(limit("5:cpu,cpuacct:/engine/a\n4:memory:/engine/a\n0::/")).isEqualTo(512);
  }

  @Test
  void withoutALimitThereIsMoreThanAnyMachineHas() throws IOException {
    write("cgroup/other/memory.max", "1073741824");
    write("cgroup/memory/memory.limit_in_bytes", "18446744073709551615");
    assertThat(limit("0::/ours")).isGreaterThan(1L << 40);
    assertThat(limit("")).isGreaterThan(1L << 40);
  }

  @Test
  void controllersMayBeMountedTogether() throws IOException {
    write("cgroup/cpu,memory/job/memory.limit_in_bytes", "536870912");
    assertThat(limit("3:cpu,memory:/job\n0::/")).isEqualTo(512);
  }

  @Test
  void ancestorsCountAsFarAsTheyShareTheCgroup() throws IOException {
    process("self", 30, 40, "/pod");
    process("30", 20, 1, "/pod");
    process("20", 1, 50, "/pod");
    process("1", 0, 900, "/system");
    assertThat(HostMemory.ancestorsMebibytes(folder.resolve("proc/self").toFile())).isEqualTo(51);
  }

  private void process(String id, int parent, int mebibytes, String group) throws IOException {
    write(
        "proc/" + id + "/status", "PPid:\t%d\nRssAnon:\t%8d kB".formatted(parent, mebibytes << 10));
    write("proc/" + id + "/cgroup", "0::" + group);
  }

  private long limit(String memberships) throws IOException {
    return HostMemory.limitMebibytes(
        write("memberships", memberships).toFile(), folder.resolve("cgroup").toFile());
  }

  private Path write(String name, String line) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, line + "\n");
  }
}
