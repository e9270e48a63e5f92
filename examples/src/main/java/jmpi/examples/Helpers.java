package jmpi.examples;

import java.util.List;
import jmpi.Communicator;
import jmpi.Intercommunicator;
import jmpi.Launch;
import jmpi.Mpi;
import jmpi.Op;

/** The job starts two more ranks of this program, and all work in one communicator. */
public final class Helpers {
  private Helpers() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      boolean isHelper = mpi.parent().isPresent();
      Intercommunicator others =
          isHelper
              ? mpi.parent().get()
              : mpi.world().spawn(List.of(Launch.of(2, Helpers.class.getName())), 0);
      Communicator all = others.merge(isHelper);
      int helpers = all.allReduce(isHelper ? 1 : 0, Op.SUM);
      others.disconnect();

      if (helpers != 2) {
        throw new AssertionError(helpers);
      }
      if (all.rank() == 0) {
        System.out.println(helpers + " of " + all.size() + " ranks are helpers");
      }
    }
  }
}
