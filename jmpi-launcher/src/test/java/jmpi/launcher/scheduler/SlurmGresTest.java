package jmpi.launcher.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SlurmGresTest {
  @Test
  void aStepAsksForAllThatItsNodeWasGranted() {
    String details =
        """
        JobId=7 JobName=wrap
           NumNodes=4 NumCPUs=8
           JOB_GRES=gpu:7
             Nodes=n[1-2] CPU_IDs=0-1 Mem=0 GRES=gpu:big:2(IDX:0,3),gpu:small:1(IDX:4)
             Nodes=n3 CPU_IDs=0-1 Mem=0 GRES=gpu:1(IDX:0),licence(CNT:2)
             Nodes=n4 CPU_IDs=0-1 Mem=0 GRES=
        """;

    SlurmGres gres = new SlurmGres(details);
    assertThat(gres.options("n2")).containsExactly("--gpus-per-node=3");
    assertThat(gres.options("n3")).containsExactly("--gpus-per-node=1", "--gres=licence:2");
    assertThat(gres.options("n4")).containsExactly("--gres=none");
  }
}
