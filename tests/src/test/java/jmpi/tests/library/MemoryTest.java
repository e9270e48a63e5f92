package jmpi.tests.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Request;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryTest {
  @BeforeAll
  static void needsProc() {
    Product.require(Files.exists(Path.of("/proc/self/maps")), "Linux's /proc");
  }

  @Test
  void sixteenRanksFitInTheSharedMemoryOfAContainer() {
    Result result =
        Product.jmpirun("-np", 16, AllToAll.class).env("JMPI_SHM_BYTES", "64m").run().succeeded();
    assertThat(result.err()).isEmpty();
    assertThat(result.lines()).hasSize(16).allMatch(line -> line.startsWith("/dev/shm/"));
    long bytes = result.lines().stream().mapToLong(MemoryTest::lastNumber).sum();
    assertThat(bytes).isLessThanOrEqualTo(64 << 20);
  }

  @Test
  void withoutAFolderInMemoryRanksShareTemporaryFilesAndSaySo(@TempDir Path temporary) {
    Result result =
        Product.jmpirun("-np", 2, "-J-Djava.io.tmpdir=" + temporary, AllToAll.class)
            .env("JMPI_SHM_DIR", temporary.resolve("absent"))
            .run()
            .succeeded();
    assertThat(result.messages()).singleElement().asString().contains("absent", "may be slower");
    assertThat(result.lines()).hasSize(2).allMatch(line -> line.startsWith(temporary.toString()));
    assertThat(temporary).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void aFloodDoesNotSwellAReceiverThatWaitsOnAnotherTag(String transport) {
    Result result = Product.jmpirun("-np", 2, "--transport", transport, Flood.class).run();
    long peakKilobytes = lastNumber(result.succeeded().lines().getFirst());
    assertThat(peakKilobytes << 10).isLessThan(Flood.MESSAGES * (long) Flood.BYTES / 4);
  }

  @Test
  void blockingCallsTakeConfinedMemoryLargerThanTheHeap() {
    assertThat(Product.jmpirun("-np", 2, "-J-Xmx32m", Confined.class).run().succeeded().lines())
        .containsExactly("10", "10");
  }

  public static final class Confined {
    public static void main(String[] args) {
      try (Mpi mpi = Mpi.init();
          Arena arena = Arena.ofConfined()) {
        MemorySegment memory = arena.allocate(64 << 20);
        Data longs = Data.of(memory, Datatype.LONG);
        if (mpi.world().rank() == 0) {
          memory.setAtIndex(ValueLayout.JAVA_LONG, longs.count() - 1, 5);
          mpi.world().send(longs, 1, 0);
        } else {
          mpi.world().receive(longs, 0, 0);
        }
        mpi.world().allReduce(longs, Op.SUM);
        System.out.println(memory.getAtIndex(ValueLayout.JAVA_LONG, longs.count() - 1));
      }
    }
  }

  private static long lastNumber(String line) {
    return Long.parseLong(line.replaceAll(".*?(\\d+)\\D*$", "$1"));
  }

  /**
   * Fills every pair's ring, and prints the name and size of each region that rank 0 has mapped.
   */
  public static final class AllToAll {
    public static void main(String[] args) throws IOException {
      try (Mpi mpi = Mpi.init()) {
        Communicator world = mpi.world();
        int block = 40_000;
        int[] out = new int[block * world.size()];
        int[] in = new int[out.length];
        Arrays.setAll(out, i -> world.rank() * block + i % block);
        world.allToAll(Data.of(out), Data.of(in));
        Arrays.setAll(out, i -> i);
        if (!Arrays.equals(in, out)) {
          throw new AssertionError("rank " + world.rank() + " received something else");
        }
        if (world.rank() == 0) {
          Files.readAllLines(Path.of("/proc/self/maps")).forEach(AllToAll::printIfRegion);
        }
      }
    }

    private static void printIfRegion(String mapping) {
      if (mapping.matches(".*/jmpi-[^/]*-rank\\d+.*")) {
        String[] range = mapping.split("[- ]", 3);
        long bytes = Long.parseLong(range[1], 16) - Long.parseLong(range[0], 16);
        System.out.println(mapping.substring(mapping.indexOf('/')) + " " + bytes);
      }
    }
  }

  /** Rank 0 starts over a gigabyte of sends before the one that rank 1 waits for. */
  public static final class Flood {
    static final int MESSAGES = 20_000;
    static final int BYTES = 64 << 10;

    public static void main(String[] args) throws IOException {
      try (Mpi mpi = Mpi.init()) {
        Communicator world = mpi.world();
        Data block = Data.of(new byte[BYTES]);
        if (world.rank() == 0) {
          Request[] sends = new Request[MESSAGES];
          Arrays.setAll(sends, _ -> world.startSend(block, 1, 1));
          world.send(Data.empty(), 1, 2);
          Request.awaitAll(sends);
          return;
        }
        world.receive(Data.empty(), 0, 2);
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmHWM"))
            .forEach(System.out::println);
        for (int i = 0; i < MESSAGES; i++) {
          world.receive(block, 0, 1);
        }
      }
    }
  }
}
