package jmpi.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What engines are asked for where the real thing is lacking: GPUs, and an old Singularity. */
class EngineOptionsTest {
  @TempDir Path folder;

  @Test
  void eachEngineIsAskedForTheGpusOfTheJobAndNoOthers() throws IOException {
    Command docker = job("docker", "--container-gpus");
    assertThat(gpuWords(docker.env("CUDA_VISIBLE_DEVICES", null))).containsExactly("--gpus=all");
    assertThat(gpuWords(docker.env("CUDA_VISIBLE_DEVICES", ""))).isEmpty();
    assertThat(gpuWords(docker.env("CUDA_VISIBLE_DEVICES", "1,3")))
        .containsExactly("--gpus=\"device=1,3\"");

    Command underSlurm =
        job("podman", "--container-gpus").env("SLURM_JOB_ID", 1).env("CUDA_VISIBLE_DEVICES", "0,1");
    assertThat(gpuWords(underSlurm.env("SLURM_JOB_GPUS", "4,5")))
        .containsExactlyInAnyOrder("--device=nvidia.com/gpu=4", "--device=nvidia.com/gpu=5");

    assertThat(gpuWords(job("apptainer", "--container-gpus"))).containsExactly("--nv");
    assertThat(gpuWords(job("podman").env("CUDA_VISIBLE_DEVICES", "0"))).isEmpty();
  }

  @Test
  void aSingularityThatIsTooOldIsToldTheVersionThatItNeeds() throws IOException {
    assertThat(job("singularity").run().exitedWith(1).err())
        .contains("too old", "SingularityCE 3.10")
        .hasLineCount(1);
  }

  /** A job whose engine notes the words with which it should start a container, and fails. */
  private Command job(String engine, String... options) throws IOException {
    String script =
        """
        #!/bin/sh
        case "$1 $2" in 'run --rm' | 'exec --containall') printf '%s\\n' "$@" >"${0%/*}/words" ;; esac
        exit 1
        """;
    Path path = Files.writeString(folder.resolve(engine), script);
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    return Product.jmpirun(
            "--container", "image", "--container-engine", path, List.of(options), "-np", 1, "true")
        .in(folder);
  }

  private List<String> gpuWords(Command job) throws IOException {
    Files.deleteIfExists(folder.resolve("words"));
    job.run().exitedWith(1);
    return Files.readAllLines(folder.resolve("words")).stream()
        .filter(word -> word.matches("--(gpus|device|nv).*"))
        .toList();
  }
}
