import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Objects;
import mpi.MPI;
import mpi.MPIException;

/** Assertions for programs that run as ranks. */
final class Check {
  interface Call {
    void run() throws MPIException;
  }

  static void equal(String what, Object found, Object expected) {
    if (!Objects.deepEquals(found, expected)) {
      throw new AssertionError(what + ": " + Arrays.deepToString(new Object[] {found, expected}));
    }
  }

  static void fails(String what, int errorClass, Call call) {
    try {
      call.run();
    } catch (MPIException e) {
      equal(what + ", " + e.getMessage(), e.getErrorClass(), errorClass);
      return;
    }
    throw new AssertionError(what + ": no error");
  }

  static int[] ints(int... values) {
    return values;
  }

  static IntBuffer direct(int... values) {
    return MPI.newIntBuffer(values.length).put(0, values);
  }

  static int[] contents(IntBuffer buffer) {
    int[] values = new int[buffer.capacity()];
    buffer.duplicate().clear().get(values);
    return values;
  }
}
