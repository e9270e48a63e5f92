package jmpi.tests.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;

class UnreceivedTest {
  @Test
  void messagesWhoseConnectionWasNotEvenMadeAtTheCloseAreFound() {
    Result result = Product.jmpirun("-np", 2, "--transport", "tcp", Ignored.class).run();

    assertThat(result.exitedWith(1).messages())
        .satisfiesExactly(
            warning -> assertThat(warning).contains("never received", "tag 4", "1048576 bytes"),
            error -> assertThat(error).contains("broadcast of int", "rank 1 never made that call"));
  }

  @Test
  void theExceptionThatLeftThemBehindIsTheOnlyNews() {
    Result result = Product.jmpirun("-np", 2, Ignored.class, "throw").run();

    assertThat(result.exitedWith(1).err()).contains("the cause").doesNotContain("never");
  }

  public static final class Ignored {
    public static void main(String[] args) {
      try (Mpi mpi = Mpi.init()) {
        Communicator world = mpi.world();
        if (world.rank() == 0) {
          world.startSend(Data.of(new byte[1 << 20]), 1, 4);
          world.nonblocking().broadcast(Data.of(new int[1]), 0);
        } else if (args.length > 0) {
          throw new IllegalStateException("the cause");
        }
      }
    }
  }
}
