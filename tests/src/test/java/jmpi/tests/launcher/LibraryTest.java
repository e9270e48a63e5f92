package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.Version;
import io.netty.util.concurrent.EventExecutorGroup;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The library beside other libraries, and without jmpirun. */
class LibraryTest {
  public static final class Plain {
    public static void main(String[] arguments) {
      try (Mpi mpi = Mpi.init()) {
        System.out.println("world of " + mpi.world().size());
      }
      Mpi.run(2, world -> System.out.println("sum " + world.allReduce(1, Op.SUM)));
    }
  }

  private static Command plainJava() {
    String classPath = Product.home().resolve("lib") + "/*:" + Product.testClasses();
    return Product.command(Product.java(), "-cp", classPath, Plain.class.getName());
  }

  @Test
  void asAPlainDependencyItNeedsNoFlagAndPrintsNoWarning() {
    // A batch script has these variables, and runs one task.
    Result result = plainJava().env("SLURM_NTASKS", 4).env("SLURM_PROCID", 0).run().succeeded();

    assertThat(result.lines()).containsExactly("world of 1", "sum 2", "sum 2");
    assertThat(result.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"SLURM_STEP_NUM_TASKS, salloc -n 4 jmpirun", "OMPI_COMM_WORLD_SIZE, jmpirun -np 4"})
  void underAnotherLauncherItNamesTheRightCommand(String variable, String command) {
    Result result = plainJava().env(variable, 4).run().exitedWith(1);

    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(command);
  }

  public static final class OwnNetty {
    public static void main(String[] arguments) throws Exception {
      NioEventLoopGroup loops = new NioEventLoopGroup(1);
      try (Mpi mpi = Mpi.init()) {
        int sum = loops.submit(() -> mpi.world().allReduce(1, Op.SUM)).get();
        System.out.println(sum + " " + Version.identify().get("netty-transport").artifactVersion());
      } finally {
        loops.shutdownGracefully(0, 0, TimeUnit.SECONDS).sync();
      }
    }
  }

  @Test
  void aProgramMayHaveItsOwnOlderNetty() {
    String classPath =
        Stream.of(OwnNetty.class, Channel.class, ByteBuf.class, EventExecutorGroup.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation().getPath())
            .map(path -> Path.of(path).toString())
            .collect(Collectors.joining(":"));

    List<String> lines =
        Product.jmpirun("-np", 2, "--transport", "tcp", "-cp", classPath, OwnNetty.class.getName())
            .run()
            .succeeded()
            .lines();

    assertThat(lines).hasSize(2).allMatch(line -> line.startsWith("2 4.1."));
  }
}
