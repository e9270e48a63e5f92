package jmpi.miniapps.minife;

import static jmpi.miniapps.minife.SlicedMatrix.MARGIN;

import java.util.List;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.PersistentRequest;
import jmpi.Request;

/** The exchange of a vector's values on the borders between ranks, set up once. */
final class Halo {
  private static final int TAG = 0;

  private final int[] borderRows;
  private final double[] borderValues;
  private final double[] ghostValues;
  private final PersistentRequest[] receives;
  private final PersistentRequest[] sends;

  Halo(Communicator world, Mesh mesh) {
    List<Mesh.Neighbour> neighbours = mesh.neighbours();
    Ints rows = new Ints();
    for (Mesh.Neighbour neighbour : neighbours) {
      neighbour.border().forEach((x, y, z) -> rows.add(mesh.column(x, y, z)));
    }
    borderRows = rows.toArray();
    borderValues = new double[borderRows.length];
    ghostValues = new double[mesh.columns() - mesh.rows()];
    receives = new PersistentRequest[neighbours.size()];
    sends = new PersistentRequest[neighbours.size()];
    int sent = 0;
    for (int i = 0; i < neighbours.size(); i++) {
      Mesh.Neighbour other = neighbours.get(i);
      int firstGhost = other.firstGhost() - mesh.rows();
      Data ghosts = Data.of(ghostValues, firstGhost, (int) other.ghosts().count());
      Data border = Data.of(borderValues, sent, (int) other.border().count());
      receives[i] = world.prepareReceive(ghosts, other.rank(), TAG);
      sends[i] = world.prepareSend(border, other.rank(), TAG);
      sent += (int) border.count();
    }
  }

  long bytes() {
    return (long) Integer.BYTES * borderRows.length
        + (long) Double.BYTES * (borderValues.length + ghostValues.length);
  }

  /** Sends the borders of a vector on their way. */
  void start(double[] vector) {
    PersistentRequest.startAll(receives);
    for (int i = 0; i < borderRows.length; i++) {
      borderValues[i] = vector[MARGIN + borderRows[i]];
    }
    PersistentRequest.startAll(sends);
  }

  /** Waits for the exchange, if it is still under way, and returns the ghosts' values. */
  double[] await() {
    Request.awaitAll(receives);
    Request.awaitAll(sends);
    return ghostValues;
  }
}
