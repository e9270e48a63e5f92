import java.nio.IntBuffer;
import mpi.*;

/** One-sided calls and parallel files. */
final class WindowsAndFiles {
  final Intracomm world = MPI.COMM_WORLD;
  final int rank = world.getRank();

  WindowsAndFiles() throws MPIException {}

  void check(String folder) throws MPIException {
    windows();
    files(folder + "/numbers");
  }

  void windows() throws MPIException {
    int next = (rank + 1) % 4;
    int previous = (rank + 3) % 4;
    IntBuffer memory = Check.direct(0, 0, 0, 0);
    Win window = new Win(memory, 4, 1, MPI.INFO_NULL, world);
    window.setErrhandler(MPI.ERRORS_RETURN);
    Check.equal("unit", window.getAttr(MPI.WIN_DISP_UNIT), 4);
    window.fence(0);
    window.put(
        Check.ints(rank, 9), 2, MPI.INT, next, 1, 1, Datatype.createVector(2, 1, 2, MPI.INT));
    window.accumulate(Check.direct(rank), 1, MPI.INT, 0, 0, 1, MPI.INT, MPI.SUM);
    window.fence(MPI.MODE_NOSUCCEED);
    Check.equal("fenced", Check.contents(memory), Check.ints(rank == 0 ? 6 : 0, previous, 0, 9));

    int[] got = {-1, -1};
    window.post(world.getGroup().incl(Check.ints(previous)), 0);
    window.start(world.getGroup().incl(Check.ints(next)), 0);
    window.get(got, 2, MPI.INT, next, 1, 1, MPI.INT);
    window.complete();
    window.waitFor();
    Check.equal("fewer than there is room for", got, Check.ints(rank, -1));

    window.lock(MPI.LOCK_EXCLUSIVE, next, 0);
    window.compareAndSwap(Check.ints(5), Check.ints(9), got, MPI.INT, next, 3);
    window.flush(next);
    Check.equal("swapped out", got[0], 9);
    window.fetchAndOp(null, got, MPI.INT, next, 3, MPI.NO_OP);
    window.unlock(next);
    Check.equal("swapped in", got[0], 5);
    Check.fails("not locked", MPI.ERR_RMA_SYNC, () -> window.unlock(next));
    window.free();
    new Win(rank == 0 ? memory : Check.direct(), 4, 1, MPI.INFO_NULL, world).free();
  }

  void files(String name) throws MPIException {
    Check.fails(
        "absent",
        MPI.ERR_NO_SUCH_FILE,
        () -> new File(MPI.COMM_SELF, name + "-absent", MPI.MODE_RDONLY));
    Check.fails("mode", MPI.ERR_AMODE, () -> new File(world, name, MPI.MODE_CREATE));
    File file = new File(world, name, MPI.MODE_RDWR | MPI.MODE_CREATE | MPI.MODE_DELETE_ON_CLOSE);
    file.setView(4L * rank, MPI.INT, Datatype.createResized(MPI.INT, 0, 16), "native");
    file.writeAllBegin(Check.ints(rank, rank + 4), 2, MPI.INT);
    Check.equal("written", file.writeAllEnd(null).getCount(MPI.INT), 2);
    file.sync();
    file.setView(0, MPI.INT, MPI.INT, "native");
    file.seek(-3, MPI.SEEK_END);
    IntBuffer tail = Check.direct(0, 0, 0, 0);
    Check.equal("read", file.iRead(tail, 4, MPI.INT).waitStatus().getCount(MPI.INT), 3);
    Check.equal("tail", Check.contents(tail), Check.ints(5, 6, 7, 0));
    file.seekShared(2, MPI.SEEK_CUR);
    int[] mine = new int[1];
    file.readOrdered(mine, 1, MPI.INT);
    Check.equal("ordered", mine[0], rank + 2);
    file.close();
  }
}
