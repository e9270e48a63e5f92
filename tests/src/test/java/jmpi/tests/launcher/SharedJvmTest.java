package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.NoStaticState;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that have declared that they have no static state. */
class SharedJvmTest {
  /** Each rank exits with the status given: rank 1 while rank 0 has yet to close. */
  @NoStaticState
  static final class Stateless {
    public static void main(String[] arguments) throws InterruptedException {
      int status = Integer.parseInt(arguments[0]);
      try (Mpi mpi = Mpi.init()) {
        Communicator world = mpi.world();
        long[] pids = world.allGather(ProcessHandle.current().pid());
        long[] classes = world.allGather((long) System.identityHashCode(Stateless.class));
        if (world.rank() == 0) {
          // A failure of rank 1 ends the job, however late it comes.
          Thread.sleep(status == 0 ? 100 : 100_000);
        }
        boolean shared = pids[0] == pids[1] && classes[0] == classes[1];
        System.out.println(shared ? "shared" : pids[0] == pids[1] ? "threads" : "processes");
      }
      System.exit(status);
    }
  }

  private static Result run(String options, int status) {
    return Product.jmpirun(
            "-np",
            2,
            List.of(options.split(" ")),
            "-cp",
            Product.testClasses(),
            Stateless.class.getName(),
            status)
        .run();
  }

  @ParameterizedTest
  @CsvSource({
    "-Da=b, shared",
    "--transport threads, shared",
    "--transport shm, processes",
    "-J-Xmx64m, processes",
    "-x JDK_JAVA_OPTIONS=-Xmx64m, processes",
    "--survive, processes"
  })
  void ranksShareTheirClassesUnlessAFeatureNeedsProcesses(String options, String way) {
    assertThat(run("--tag-output " + options, 0).succeeded().lines())
        .containsExactlyInAnyOrder("[1,0]<stdout>:" + way, "[1,1]<stdout>:" + way);
  }

  @Test
  void anExitStatusIsThatOfTheRankThatExits() {
    assertThat(run("-Da=b", 4).exitedWith(4).messages())
        .singleElement()
        .asString()
        .contains("rank 1 on localhost", "exited with status 4");
  }
}
