package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import jmpi.Mpi;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;

class AddressSpaceTest {
  /** Fills its heap, and says how many MiB that took. */
  public static final class Filler {
    public static void main(String[] arguments) {
      try (Mpi mpi = Mpi.init()) {
        mpi.world().barrier();
        List<byte[]> held = new ArrayList<>();
        try {
          while (true) {
            held.add(new byte[16 << 20]);
          }
        } catch (OutOfMemoryError full) {
          int mebibytes = 16 * held.size();
          held.clear();
          System.out.println(mebibytes);
        }
      }
    }
  }

  @Test
  void underALimitRanksStartQuietlyAndCanFillTheirHeaps() {
    Result run =
        Product.jmpirun("-np", 2, Filler.class)
            .under("sh", "-c", "ulimit -v 1000000 && exec \"$@\"", "sh")
            .run();
    assertThat(run.succeeded().lines())
        .hasSize(2)
        .allSatisfy(line -> assertThat(Integer.parseInt(line)).isBetween(256, 400));
  }
}
