package jmpi.launcher.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import jmpi.launcher.hostfile.HostEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlurmListsTest {
  @Test
  void expandsRangesAndKeepsTheirZeros() {
    assertThat(SlurmLists.names("V", "login,n[08-10,7],r[1-2]c[0-1].ib"))
        .containsExactly(
            "login", "n08", "n09", "n10", "n7", "r1c0.ib", "r1c1.ib", "r2c0.ib", "r2c1.ib");
  }

  @Test
  void expandsRepeatedCounts() {
    assertThat(SlurmLists.counts("V", "2(x3),1")).containsExactly(2, 2, 2, 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "n[1", "n[3-1]", "n[]", "a,,b", "-w", "n[1-999999999]", "[1-999][1-999]"})
  void namesTheVariableOfABadList(String list) {
    assertThatThrownBy(() -> SlurmLists.names("V", list)).hasMessageStartingWith("V ");
  }

  @Test
  void inAStepOnFewerNodesTheJobsCpusAreTheSlots() {
    Map<String, String> step =
        Map.of(
            "SLURM_JOB_ID", "1",
            "SLURM_STEP_ID", "0",
            "SLURMD_NODENAME", "n1",
            "SLURM_JOB_NODELIST", "n[1-2]",
            "SLURM_TASKS_PER_NODE", "1",
            "SLURM_JOB_CPUS_PER_NODE", "4(x2)");
    Allocation allocation = Allocation.detect(step).orElseThrow();
    assertThat(allocation.hosts()).containsExactly(HostEntry.of("n1", 4), HostEntry.of("n2", 4));
    assertThat(allocation.runsJmpirun("n1")).isFalse();
  }

  @Test
  void onlyTheFirstTaskOfAStepMayRunAJob() {
    assertThat(inTaskOfFour("0").hosts()).hasSize(1);
    assertThatThrownBy(() -> inTaskOfFour("1")).hasMessageContaining("salloc -n 4 jmpirun");
  }

  private static Slurm inTaskOfFour(String task) {
    return new Slurm(
        Map.of(
            Slurm.NODES,
            "n1",
            "SLURM_TASKS_PER_NODE",
            "4",
            "SLURM_STEP_NUM_TASKS",
            "4",
            "SLURM_PROCID",
            task));
  }
}
