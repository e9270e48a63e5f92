package jmpi.examples;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Mpi;

/** Ranks send records to rank 0, which takes them in whatever order they come. */
public final class Reports {
  private static final int TAG = 0;

  record Report(int rank, List<String> notes) {}

  private Reports() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      Codec<Report> codec = Codec.of(Report.class);
      if (world.rank() > 0) {
        world.send(new Report(world.rank(), List.of("ready")), codec, 0, TAG);
        return;
      }
      Set<Integer> heard = new TreeSet<>();
      for (int i = 1; i < world.size(); i++) {
        heard.add(world.receive(codec, Communicator.ANY_SOURCE, TAG).rank());
      }

      if (heard.size() != world.size() - 1) {
        throw new AssertionError("heard only from " + heard);
      }
      System.out.println("reports from " + heard);
    }
  }
}
