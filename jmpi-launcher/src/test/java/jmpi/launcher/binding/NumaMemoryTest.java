package jmpi.launcher.binding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NumaMemoryTest {
  @Test
  void aNodeIsDividedAmongTheRanksThatAreBoundToIt() {
    List<BitSet> ranks = Stream.of("0", "0-1").map(IdList::parse).toList();
    SystemFiles host = host("0-1", "default");
    assertThat(NumaMemory.part(host, ranks.get(0), ranks)).isEqualTo(512);
    assertThat(NumaMemory.part(host, ranks.get(1), ranks)).isEqualTo(512 + 2048);
    assertThat(NumaMemory.part(host, new BitSet(), ranks)).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void aBindingIsInheritedFromACpusetOrAPolicy() {
    assertThat(NumaMemory.inherited(host("0-1", "default"))).isEqualTo(Long.MAX_VALUE);
    assertThat(NumaMemory.inherited(host("0-1", "prefer:0"))).isEqualTo(Long.MAX_VALUE);
    assertThat(NumaMemory.inherited(host("1", "default"))).isEqualTo(2048);
    assertThat(NumaMemory.inherited(host("0-1", "bind:0"))).isEqualTo(1024);
  }

  private static SystemFiles host(String allowed, String policy) {
    return SystemFiles.listed(
        List.of(
            "/sys/devices/system/node/has_memory:0-1",
            "/sys/devices/system/node/node0/meminfo:Node 0 MemTotal:        1048576 kB",
            "/sys/devices/system/node/node1/meminfo:Node 1 MemTotal:        2097152 kB",
            "/proc/self/status:Mems_allowed_list:\t" + allowed,
            "/proc/self/numa_maps:556620c56000 " + policy + " anon=2 N0=2"));
  }
}
