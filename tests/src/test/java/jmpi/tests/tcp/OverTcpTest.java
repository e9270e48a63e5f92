package jmpi.tests.tcp;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.ParallelFile;
import jmpi.ParallelFile.Mode;
import jmpi.ParallelFile.Representation;
import jmpi.Window;
import jmpi.internal.runtime.RanksAsThreads;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverTcpTest {
  @Test
  void theBareJarNeedsNoFlagPrintsNothingAndLeavesUnsafeAlone(@TempDir Path folder)
      throws IOException {
    Path lib = Product.home().resolve("lib");
    String classPath =
        String.join(
            File.pathSeparator,
            lib.resolve("jmpi-core.jar").toString(),
            lib.resolve("jmpi-collectives.jar").toString(),
            Product.testClasses().toString());
    Result result =
        Product.command(
                Product.java(),
                "-Xlog:class+load:file=loads",
                "-cp",
                classPath,
                Sum.class.getName())
            .in(folder)
            .run()
            .succeeded();
    assertThat(result.lines()).containsExactly("3", "3");
    assertThat(result.err()).isEmpty();
    assertThat(Files.readString(folder.resolve("loads")))
        .contains("shaded.io.netty.channel.nio.NioIoHandler")
        .doesNotContain(" sun.misc.Unsafe ", "PlatformDependent", " io.netty.");
  }

  @Test
  void encryptedProcessesShareAWindowAndAFile(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("out");
    Product.jmpirun("-np", 2, "--transport", "tcp", "--encrypt", WindowToFile.class, file)
        .run()
        .succeeded();
    assertThat(Files.readAllBytes(file))
        .isEqualTo(ByteBuffer.allocate(8).putInt(11).putInt(10).array());
  }

  static final class Sum {
    private Sum() {}

    static void main() {
      RanksAsThreads.run(
          new int[2],
          Map.of("transport", "tcp"),
          world -> System.out.println(world.allReduce(world.rank() + 1, Op.SUM)));
    }
  }

  static final class WindowToFile {
    private WindowToFile() {}

    static void main(String[] args) {
      try (Mpi mpi = Mpi.init();
          Window window = Window.allocateShared(mpi.world(), Integer.BYTES, 1);
          ParallelFile file =
              ParallelFile.open(mpi.world(), Path.of(args[0]), Mode.WRITE, Mode.CREATE)) {
        Communicator world = mpi.world();
        int other = 1 - world.rank();
        window.sharedMemory(other).set(JAVA_INT, 0, world.rank());
        window.fence();
        window.accumulate(Data.of(new int[] {10}), other, 0, Op.SUM);
        window.fence();
        file.setView(0, Datatype.INT, Datatype.INT, Representation.EXTERNAL32);
        file.writeOrdered(Data.of(window.memory(), Datatype.INT));
      }
    }
  }
}
