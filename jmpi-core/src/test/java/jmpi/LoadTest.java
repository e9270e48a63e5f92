package jmpi;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoadTest {
  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void aHundredThousandSendsCanBeReceivedLastFirst(Fabric fabric) {
    int[] values = IntStream.range(0, 100_000).toArray();
    fabric.run(
        2,
        Map.of("unexpected.bytes", "32m"),
        world -> {
          int[] memory = world.rank() == 0 ? values : new int[values.length];
          Request[] requests = new Request[values.length];
          if (world.rank() == 0) {
            Arrays.setAll(requests, i -> world.startSend(Data.of(memory, i, 1), 1, i));
          } else {
            world.probe(0, values.length - 1);
            for (int i = values.length - 1; i >= 0; i--) {
              requests[i] = world.startReceive(Data.of(memory, i, 1), 0, i);
            }
          }
          Request.awaitAll(requests);
          assertThat(Arrays.mismatch(memory, values)).isEqualTo(-1);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void sendsPastTheReceiversBudgetWaitAtTheirSender(Fabric fabric) {
    int messages = 2000;
    Data kilobyte = Data.of(new byte[1024]);
    fabric.run(
        2,
        Map.of("unexpected.bytes", "256k"),
        world -> {
          if (world.rank() == 0) {
            Request[] flood = new Request[messages];
            Arrays.setAll(flood, _ -> world.startSend(kilobyte, 1, 1));
            world.send(Data.empty(), 1, 2);
            assertThat(Request.testSome(flood).length).isBetween(1, 128);
            world.send(Data.empty(), 1, 3);
            Request.awaitAll(flood);
          } else {
            world.receive(Data.empty(), 0, 2);
            world.receive(Data.empty(), 0, 3);
            Data into = Data.of(new byte[1024]);
            for (int i = 0; i < messages; i++) {
              assertThat(world.receive(into, 0, 1).count()).isEqualTo(1024);
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP"})
  void overTwoGibibytesPassBetweenAnArrayAndASegment(Fabric fabric) {
    assumeTrue(
        Runtime.getRuntime().maxMemory() > 3L << 30 || System.getenv("CI") != null,
        "skipped: it needs a heap of 3 GiB");
    int count = (1 << 28) + 1001;
    int stride = 997;
    fabric.run(
        2,
        world -> {
          if (world.rank() == 0) {
            double[] array = new double[count];
            for (int i = count - 1; i >= 0; i -= stride) {
              array[i] = i;
            }
            world.send(Data.of(array), 1, 0);
            world.receive(Data.of(array), 1, 0);
            for (int i = count - 1; i >= 0; i -= stride) {
              assertThat(array[i] == -1.0 * i).isTrue();
            }
          } else {
            try (Arena arena = Arena.ofShared()) {
              MemorySegment segment = arena.allocate(JAVA_DOUBLE, count);
              Data data = Data.of(segment, Datatype.DOUBLE);
              assertThat(world.receive(data, 0, 0).count()).isEqualTo(count);
              for (int i = count - 1; i >= 0; i -= stride) {
                segment.setAtIndex(JAVA_DOUBLE, i, -segment.getAtIndex(JAVA_DOUBLE, i));
              }
              world.send(data, 0, 0);
            }
          }
        });
  }

  /** Going to sleep does allocate, so one window of calls without any is what can be demanded. */
  @ParameterizedTest
  @EnumSource(names = {"SHM", "OFI"})
  void steadyBlockingCallsAllocateNothing(Fabric fabric) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    fabric.run(
        2,
        Map.of("wait", "spin"),
        world -> {
          Data[] sizes = {Data.of(new long[1]), Data.of(new int[500]), Data.of(new byte[300_000])};
          long[] least = {Long.MAX_VALUE};
          long[] peersLeast = {Long.MAX_VALUE};
          int other = 1 - world.rank();
          for (int window = 0; window < 20_000 && (least[0] > 0 || peersLeast[0] > 0); window++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (Data data : sizes) {
              if (world.rank() == 0) {
                world.send(data, other, 0);
              }
              world.receive(data, other, 0);
              if (world.rank() == 1) {
                world.send(data, other, 0);
              }
            }
            least[0] = Math.min(least[0], threads.getCurrentThreadAllocatedBytes() - before);
            world.sendReceive(Data.of(least), other, 1, Data.of(peersLeast), other, 1);
          }
          assertThat(least[0]).isZero();
        });
  }
}
