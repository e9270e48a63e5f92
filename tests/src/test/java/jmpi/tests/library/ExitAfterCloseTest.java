package jmpi.tests.library;

import static org.assertj.core.api.Assertions.assertThat;

import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Request;
import jmpi.Window;
import jmpi.tests.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExitAfterCloseTest {
  @Test
  void aFailingExitDoesNotWaitForASendThatNobodyReceives() {
    Product.jmpirun("-np", 2, "--timeout", 60, Fails.class).run().exitedWith(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void aCleanExitGoesOnServingItsPeers(String transport) {
    assertThat(
            Product.jmpirun("-np", 2, "--timeout", 60, "--transport", transport, LeavesEarly.class)
                .run()
                .succeeded()
                .lines())
        .containsExactly("read 42, cancelled true");
  }

  public static final class Fails {
    public static void main(String[] args) {
      try (Mpi mpi = Mpi.init()) {
        if (mpi.world().rank() == 0) {
          mpi.world().startSend(Data.of(new byte[1 << 20]), 1, 0);
        } else {
          mpi.world().barrier();
        }
      }
      System.exit(3);
    }
  }

  public static final class LeavesEarly {
    public static void main(String[] args) throws InterruptedException {
      try (Mpi mpi = Mpi.init()) {
        // Left to the library's close, which waits for no peer.
        Window window = Window.create(mpi.world(), Data.of(new int[] {42}));
        if (mpi.world().rank() == 1) {
          Thread.sleep(500);
          useRankZero(mpi.world(), window);
        }
      }
      System.exit(0);
    }

    private static void useRankZero(Communicator world, Window window) {
      int[] read = new int[1];
      window.lock(Window.Lock.SHARED, 0);
      window.get(Data.of(read), 0, 0);
      window.unlock(0);
      Request send = world.startSend(Data.of(new byte[1 << 20]), 0, 0);
      send.cancel();
      System.out.println("read " + read[0] + ", cancelled " + send.await().isCancelled());
    }
  }
}
