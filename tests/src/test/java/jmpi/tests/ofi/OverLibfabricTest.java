package jmpi.tests.ofi;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.cluster.Hello;
import jmpi.tests.library.Soak;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs of one host. The build names the provider and holds it to loopback. */
class OverLibfabricTest {
  @TempDir Path folder;

  @BeforeEach
  void requireLibfabric() {
    Libfabric.require();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          minife -nx 16                        | .*Resid.*
          minimd -s 6 -n 25                    | \\d+( -?\\d\\.\\d+e[-+]\\d+){3}
          cloverleaf --nx 24 --ny 24 --steps 5 | .step:.*
          minixyce --rlc-ladder 50 --steps 40  | \\s+\\d\\.\\d+e.*
          """)
  void aMiniappGivesTheSameFiguresAsOverSharedMemory(String call, String figure)
      throws IOException {
    assertThat(figures("ofi", call, figure)).isNotEmpty().isEqualTo(figures("shm", call, figure));
  }

  /** Those that it prints, and those that miniXyce writes to a file. */
  private List<String> figures(String transport, String call, String figure) throws IOException {
    Path own = Files.createDirectory(folder.resolve(transport));
    List<String> words = List.of(call.split(" ", -1));
    Result run = Product.jmpirun("-np", 3, "--transport", transport, words).in(own).run();
    Path waveforms = own.resolve("rlc_ladder_50_tran_results.prn");
    String text =
        run.succeeded().out() + (Files.exists(waveforms) ? Files.readString(waveforms) : "");
    return Pattern.compile("(?m)^" + figure)
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  @Test
  void randomTrafficArrivesIntactOnBothVersionsOfLibfabric() {
    Command soak = ofi(3, Soak.class, 1);
    for (Command each :
        List.of(soak, ofi(3, Soak.class, 1).env("LD_LIBRARY_PATH", Libfabric.version2()))) {
      assertThat(each.run().succeeded().out()).matches("[1-9]\\d+ messages arrived intact\\s*");
    }
  }

  /** The shm provider installs handlers as it opens an endpoint, and wants other modes than tcp. */
  @Test
  void theJvmKeepsItsSignalHandlers() {
    assertThat(ofi(2, Handlers.class).env("FI_PROVIDER", "shm").run().succeeded().lines())
        .containsExactly("kept true, loaded true", "kept true, loaded true");
  }

  @Test
  void aMissingProviderOrLibraryEndsTheJobAndIsNamedWithItsHost() throws IOException {
    assertThat(ofi(2, Hello.class).env("FI_PROVIDER", "pigeon").run().exitedWith(1).err())
        .containsPattern("on \\S+ cannot use libfabric: it has no provider .* FI_PROVIDER=pigeon");

    Files.writeString(folder.resolve("libfabric.so.1"), "no library");
    assertThat(ofi(2, Hello.class).env("LD_LIBRARY_PATH", folder).run().exitedWith(1).err())
        .containsPattern("on \\S+ cannot use libfabric: libfabric.so.1 cannot be loaded");
    assertThat(ofi(1, "-x", "LD_LIBRARY_PATH=" + folder, "--check-hosts").run().exitedWith(1).err())
        .contains("cannot run --transport ofi: it has no libfabric");
  }

  @Test
  void tcpIsNeverTakenSilentlyInPlaceOfAFastFabric() {
    assertThat(ofi(2, Hello.class).env("FI_PROVIDER", "pigeon,tcp").run().succeeded().err())
        .containsOnlyOnce("finds no fast fabric");
  }

  @Test
  void aCheckOfHostsPointsOutAFastFabricThatTheJobWouldNotUse() {
    Product.require(Product.command("unshare", "-m", "true").run().status() == 0, "root");
    String withDevice =
        "mount -t tmpfs none /sys/class && mkdir -p /sys/class/infiniband/mlx5_0 && exec \"$@\"";
    Result run =
        Product.jmpirun("--check-hosts").under("unshare", "-m", "sh", "-c", withDevice, "sh").run();
    assertThat(run.succeeded().lines().getLast()).matches(".* mlx5_0 +tcp +yes");
    assertThat(run.err()).contains("has a fast fabric, mlx5_0", "add --transport ofi");
  }

  @Test
  void ranksThatStartTogetherShareOutAFewPorts() {
    Result run = ofi(10, "--port-range", "21000-21031", Hello.class).run();

    assertThat(run.succeeded().lines()).hasSize(10);
  }

  private static Command ofi(int ranks, Object... words) {
    return Product.jmpirun("-np", ranks, "--transport", "ofi", List.of(words));
  }

  static final class Handlers {
    private Handlers() {}

    static void main() throws Throwable {
      List<Long> before = handlers();
      try (Mpi mpi = Mpi.init()) {
        mpi.world().allReduce(1, Op.SUM);
        boolean loaded = Files.readString(Path.of("/proc/self/maps")).contains("libfabric");
        System.out.println("kept " + handlers().equals(before) + ", loaded " + loaded);
      }
    }

    /** Those of SIGINT, SIGILL, SIGABRT, SIGBUS and SIGSEGV. */
    @SuppressWarnings("restricted")
    private static List<Long> handlers() throws Throwable {
      Linker linker = Linker.nativeLinker();
      MethodHandle sigaction =
          linker.downcallHandle(
              linker.defaultLookup().findOrThrow("sigaction"),
              FunctionDescriptor.ofVoid(JAVA_INT, ADDRESS, ADDRESS));
      MemorySegment action = Arena.ofAuto().allocate(256, Long.BYTES);
      List<Long> handlers = new ArrayList<>();
      for (int signal : new int[] {2, 4, 6, 7, 11}) {
        sigaction.invokeExact(signal, MemorySegment.NULL, action);
        handlers.add(action.get(JAVA_LONG, 0));
      }
      return handlers;
    }
  }
}
