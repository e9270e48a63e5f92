import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;

/** One rank spawns two commands, and the second then connects to it by a published name. */
public class Spawning {
  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
    if (Intercomm.getParent().isNull()) {
      parent();
    } else {
      child(args[0]);
    }
    MPI.Finalize();
    System.out.println("checked");
  }

  private static void parent() throws Exception {
    int[] codes = {-1, -1};
    Check.fails(
        "no such program",
        MPI.ERR_SPAWN,
        () -> MPI.COMM_WORLD.spawn("no-such-program", null, 2, MPI.INFO_NULL, 0, codes));
    Check.equal("codes", codes, Check.ints(MPI.ERR_SPAWN, MPI.ERR_SPAWN));
    Check.fails("unknown name", MPI.ERR_NAME, () -> Intracomm.lookupName("parent"));
    String port = Intracomm.openPort();
    Intracomm.publishName("parent", port);
    Intercomm children =
        MPI.COMM_WORLD.spawnMultiple(
            new String[] {"java", "Spawning"},
            new String[][] {{"Spawning", "rank 0"}, {"rank 1"}},
            new int[] {1, 1},
            new Info[] {MPI.INFO_NULL, new Info()},
            0,
            codes);
    Check.equal("codes", codes, Check.ints(MPI.SUCCESS, MPI.SUCCESS));
    Check.equal("children", children.getRemoteSize(), 2);
    children.disconnect();
    int[] word = {0};
    MPI.COMM_SELF.accept(port, 0).recv(word, 1, MPI.INT, 0, 0);
    Check.equal("word", word[0], 7);
    Intracomm.unpublishName("parent", port);
    Intracomm.closePort(port);
    Check.fails("closed port", MPI.ERR_PORT, () -> MPI.COMM_WORLD.accept(port, 0));
  }

  private static void child(String argument) throws Exception {
    Check.equal("argument", argument, "rank " + MPI.COMM_WORLD.getRank());
    Intercomm.getParent().disconnect();
    Check.equal("no parent any more", Intercomm.getParent().isNull(), true);
    if (MPI.COMM_WORLD.getRank() == 1) {
      MPI.COMM_SELF
          .connect(Intracomm.lookupName("parent"), 0)
          .send(new int[] {7}, 1, MPI.INT, 0, 0);
    }
  }
}
