package jmpi.tests.library;

import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.ParallelFile;
import jmpi.Pending;
import jmpi.RequestSet;
import jmpi.TaskPool;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checker and the profiler see the short forms, though they have no code for them. */
class ObservedShortFormsTest {
  private static final Codec<String> TEXT = Codec.of(String.class);

  public static final class Right {
    private Right() {}

    public static void main(String[] args) throws Exception {
      try (Mpi mpi = Mpi.init()) {
        Communicator world = mpi.world();
        int other = 1 - world.rank();
        world.allReduce(Data.of(new double[4][8]), Op.SUM);
        world.reduce(1f, Op.SUM, 0);
        world.allToAllVarying(world.scatterVarying(new long[22], 0), new long[] {5, 6});
        world.gather(world.allReduce("x", TEXT, String::concat), TEXT, 1);
        ParallelFile.lines(world, Path.of(args[0])).close();
        try (RequestSet set = new RequestSet()) {
          Pending<String> text = set.add(world.startReceive(TEXT, other, 0));
          text.request().await(Duration.ofMillis(1));
          world.barrier();
          world.send("text", TEXT, other, 0);
        }
        if (world.rank() == 0) {
          world.send(new int[3], 1, 1);
        } else {
          world.receiveInts(0, 1);
        }
        TaskPool.run(
            world,
            pool -> {
              Future<Integer> endless = pool.submit(() -> sleep());
              Thread.sleep(1);
              endless.cancel(true);
              System.out.println(pool.map(item -> -item, List.of(1, 2)));
            });
      }
    }

    private static int sleep() throws InterruptedException {
      Thread.sleep(Duration.ofHours(1));
      return 0;
    }
  }

  public static final class Wrong {
    private Wrong() {}

    public static void main(String[] args) {
      try (Mpi mpi = Mpi.init()) {
        if (mpi.world().rank() == 0) {
          mpi.world().gather("x", TEXT, 0);
        } else {
          mpi.world().allGather("x", TEXT);
        }
      }
    }
  }

  @Test
  void aRightProgramPassesTheCheckAndItsCallsAreProfiled(@TempDir Path folder) throws IOException {
    Path text = Files.writeString(folder.resolve("text"), "line\n");
    Result result =
        jmpirun("-np", 2, "--check", "--profile", "profile", Right.class, text)
            .in(folder)
            .run()
            .succeeded();

    assertThat(result.lines()).containsExactly("[-1, -2]");
    assertThat(result.err()).doesNotContain("warning");
    assertThat(Files.readString(folder.resolve("profile/profile.json")))
        .contains("scatterVarying", "allToAllVarying", "ParallelFile.lines", "startReceive");
  }

  @Test
  void theCheckNamesTheCallsThatDiffer() {
    assertThat(jmpirun("-np", 2, "--check", Wrong.class).run().exitedWith(1).err())
        .contains("gather with root 0", "allGather", "ObservedShortFormsTest.java:");
  }
}
