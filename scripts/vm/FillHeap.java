import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jmpi.Mpi;

/** Fills every rank's heap at the same time. Under any limit, the kernel must kill none of them. */
public final class FillHeap {
  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      List<byte[]> kept = new ArrayList<>();
      try {
        while (true) {
          byte[] block = new byte[1 << 18];
          Arrays.fill(block, (byte) 1);
          kept.add(block);
        }
      } catch (OutOfMemoryError full) {
        int mebibytes = kept.size() / 4;
        kept.clear();
        mpi.world().barrier();
        System.out.println("OutOfMemoryError after " + mebibytes + " MiB");
      }
    }
  }
}
