package jmpi.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import jmpi.launcher.agent.HeapBudget.AddressSpace;
import jmpi.launcher.agent.HeapBudget.Scope;
import org.junit.jupiter.api.Test;

class HeapBudgetTest {
  private static final long NONE = Long.MAX_VALUE;
  private static final long HOST = 64_000;

  @Test
  void heapsShareThreeQuartersOfAHost() {
    assertThat(heap(new HeapBudget(HOST, NONE, 0, AddressSpace.UNLIMITED), 4, NONE))
        .isEqualTo(12_000);
    assertThat(new HeapBudget(0, NONE, 0, AddressSpace.UNLIMITED).share(1, 4, NONE))
        .isEqualTo(187_500);
  }

  @Test
  void aServerInTheSameContainerIsLeftItsMemory() {
    assertThat(heap(new HeapBudget(500, 500, 0, AddressSpace.UNLIMITED), 1, NONE)).isEqualTo(337);
    assertThat(heap(new HeapBudget(500, 500, 50, AddressSpace.UNLIMITED), 1, NONE)).isEqualTo(287);
  }

  @Test
  void aBoundHeapFitsItsNumaNode() {
    assertThat(heap(new HeapBudget(HOST, NONE, 0, AddressSpace.UNLIMITED), 2, 4000))
        .isEqualTo(3000);
  }

  @Test
  void aLimitThatTheJvmCannotSeeCountsToo() {
    assertThat(heap(new HeapBudget(HOST, 8000, 0, AddressSpace.UNLIMITED), 2, NONE))
        .isEqualTo(3000);
    assertThat(HeapBudget.grantedBySlurm(Map.of("SLURM_MEM_PER_NODE", "8000"))).isEqualTo(8000);
    assertThat(
            HeapBudget.grantedBySlurm(
                Map.of("SLURM_MEM_PER_CPU", "2000", "SLURM_CPUS_ON_NODE", "3")))
        .isEqualTo(6000);
    assertThat(HeapBudget.grantedBySlurm(Map.of("SLURM_MEM_PER_NODE", "0"))).isEqualTo(NONE);
  }

  @Test
  void addressSpaceIsDividedWhereASchedulerAddsItUp() {
    assertThat(heap(limited(Scope.PROCESS), 4, NONE)).isEqualTo(2655);
    assertThat(heap(limited(Scope.JOB), 4, NONE)).isEqualTo(300);
    assertThat(heap(limited(Scope.UNKNOWN), 4, NONE)).isEqualTo(300);
    assertThat(heap(limited(Scope.UNKNOWN), 8, NONE)).isEqualTo(2646);
    assertThatThrownBy(() -> heap(limited(Scope.JOB), 8, NONE))
        .hasMessageContainingAll("4000 MiB", "4464 MiB", "h_vmem");
  }

  private static HeapBudget limited(Scope scope) {
    return new HeapBudget(HOST, NONE, 0, new AddressSpace(4000, 560, scope));
  }

  private static long heap(HeapBudget budget, int ranks, long bound) {
    return Math.round((double) budget.visible() * budget.share(1, ranks, bound) / HeapBudget.WHOLE);
  }
}
