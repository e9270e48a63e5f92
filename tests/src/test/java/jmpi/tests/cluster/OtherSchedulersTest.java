package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;

/** PBS and Kubeflow, by their files and by scripts that act as their commands do. */
class OtherSchedulersTest {
  private final TestHosts hosts = TestHosts.shared();

  @Test
  void underPbsAgentsConnectBackAndAnImpostorIsTurnedAway() {
    // Like the real one, it gives the task no streams. First, a stranger who has read the
    // arguments connects by TLS with a token of its own. Others then connect and say
    // nothing, for longer in all than the start may take.
    hosts.write(
        "pbs/bin/pbs_tmrsh",
        """
        #!/bin/bash
        [ "$1" = n2 ] || exit 255
        shift
        if [ "$1" != /bin/sh ]; then
          head -c 32 /dev/zero | timeout 60 openssl s_client -quiet \\
            -connect "${*: -3:1}:${*: -2:1}" 2>pbs/impostor-saw | wc -c >pbs/impostor-got
          for _ in {1..40}; do exec {silent}<>"/dev/tcp/${*: -3:1}/${*: -2:1}"; done
        fi
        exec %s "$@" </dev/null >/dev/null
        """
            .formatted(String.join(" ", hosts.enter("n2"))));
    Result run = pbs(hosts.write("pbs/nodes", "n1\nn2\nn2\n"), Hello.class).run().succeeded();
    assertThat(run.lines())
        .containsExactlyInAnyOrder("rank 0 of 3 on n1", "rank 1 of 3 on n2", "rank 2 of 3 on n2");
    assertThat(hosts.read("pbs/impostor-saw")).containsPattern("CN ?= ?jmpi");
    assertThat(hosts.read("pbs/impostor-got").strip()).isEqualTo("0");
    hosts.assertClean("n1", "n2");

    assertThat(
            pbs(hosts.write("pbs/nodes", "n1\nn3\n"), Hello.class).run().exitedWith(1).messages())
        .singleElement()
        .asString()
        .contains("n3", "pbs_tmrsh", "255");
  }

  @Test
  void underPbsTasksGetTheScriptsVariablesAndTheirErrorsComeBack() {
    // Like the real one, it gives the task neither streams nor the caller's variables.
    hosts.write(
        "pbs/bin/pbs_tmrsh",
        """
        #!/bin/sh
        shift
        exec env -i PATH="$PATH" %s "$@" </dev/null >/dev/null 2>&1
        """
            .formatted(String.join(" ", hosts.enter("n2"))));
    Path nodes = hosts.write("pbs/nodes", "n1\nn2\n");
    Result run = pbs(nodes, "printenv", "FROM_SCRIPT").env("FROM_SCRIPT", "it's $x").run();
    assertThat(run.succeeded().lines()).containsExactly("it's $x", "it's $x");

    Result failed =
        pbs(nodes, "-host", "n2", "--container=a", "--container-engine=/absent/podman", "true")
            .run();
    assertThat(failed.exitedWith(1).err()).contains("n2", "found no container engine");
    hosts.assertClean("n1", "n2");
  }

  private Command pbs(Path nodes, Object... words) {
    return hosts
        .on("n1", Product.jmpirun(words))
        .env("PBS_JOBID", "7.head")
        .env("PBS_NODEFILE", nodes)
        .env("PBS_CONF_FILE", hosts.write("pbs/conf", "PBS_EXEC=" + hosts.folder() + "/pbs\n"));
  }

  @Test
  void underKubeflowAWorkerIsAwaitedButNotForEver() throws InterruptedException {
    Result impatient = kubeflow("--wait-for-hosts", 1, "hostname").run().exitedWith(1);
    assertThat(impatient.messages())
        .singleElement()
        .asString()
        .contains("pi-worker-0", "does not resolve", "tried for 1 s");

    try (Running job = kubeflow("--ssh-option", "HostKeyAlias=n1", "hostname").start()) {
      Thread.sleep(Duration.ofSeconds(2));
      hosts.append("etc-hosts", "10.77.0.1 pi-worker-0.pi.default.svc\n");
      assertThat(job.await().succeeded().lines()).containsExactly("n1", "n1");
    }
  }

  private Command kubeflow(Object... words) {
    return hosts
        .jmpirun(words)
        .env("K_MPI_JOB_ROLE", "launcher")
        .env(
            "OMPI_MCA_orte_default_hostfile",
            hosts.write("mpi/hostfile", "pi-worker-0.pi.default.svc slots=2\n"));
  }
}
