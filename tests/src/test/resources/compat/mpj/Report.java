import java.util.Arrays;
import mpi.MPI;

/** Prints lines that mean the same in any order. */
final class Report {
  static void say(String what, Object... values) {
    System.out.println(what + " @" + MPI.COMM_WORLD.Rank() + " " + Arrays.deepToString(values));
  }

  static int[] ints(int length, int first) {
    int[] values = new int[length];
    Arrays.setAll(values, i -> first + i);
    return values;
  }
}
