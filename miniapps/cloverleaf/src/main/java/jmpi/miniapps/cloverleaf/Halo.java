package jmpi.miniapps.cloverleaf;

import java.util.ArrayList;
import java.util.List;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.PersistentRequest;

/**
 * Brings the halos of some fields up to date, with one message to each of the eight neighbours.
 * Corners go straight to the diagonal neighbours, so there is a single round, and kernels that do
 * not read these halos can run between {@link #start} and {@link #finish}.
 */
final class Halo {
  /** Every rank starts its exchanges in the same order, and messages keep theirs: one tag does. */
  private static final int TAG = 0;

  private final Chunk chunk;
  private final int depth;
  private final Field[] fields;
  private final Neighbor[] neighbors;

  Halo(Communicator world, Chunk chunk, int depth, Field... fields) {
    this.chunk = chunk;
    this.depth = depth;
    this.fields = fields.clone();
    List<Neighbor> found = new ArrayList<>();
    for (int up = -1; up <= 1; up++) {
      for (int right = -1; right <= 1; right++) {
        if ((right != 0 || up != 0) && chunk.neighbor(right, up) != Communicator.NO_RANK) {
          found.add(new Neighbor(world, right, up));
        }
      }
    }
    neighbors = found.toArray(Neighbor[]::new);
  }

  /** Sends the chunk's edges as they are now. */
  void start() {
    for (Neighbor neighbor : neighbors) {
      neighbor.receive.start();
      neighbor.pack();
      neighbor.send.start();
    }
  }

  /** Fills the halos: from the neighbours, and then by reflection at the walls. */
  void finish() {
    for (Neighbor neighbor : neighbors) {
      neighbor.receive.await();
      neighbor.unpack();
    }
    for (Field field : fields) {
      Walls.reflect(chunk, field, depth);
    }
    for (Neighbor neighbor : neighbors) {
      neighbor.send.await();
    }
  }

  void exchange() {
    start();
    finish();
  }

  /** The traffic with the rank on one side or corner; each of right and up is -1, 0 or 1. */
  private final class Neighbor {
    private final int right;
    private final int up;
    private final double[] outgoing;
    private final double[] incoming;
    private final PersistentRequest send;
    private final PersistentRequest receive;

    Neighbor(Communicator world, int right, int up) {
      this.right = right;
      this.up = up;
      int length = 0;
      for (Field field : fields) {
        length += extent(field, Axis.X, right) * extent(field, Axis.Y, up);
      }
      outgoing = new double[length];
      incoming = new double[length];
      send = world.prepareSend(Data.of(outgoing), chunk.neighbor(right, up), TAG);
      receive = world.prepareReceive(Data.of(incoming), chunk.neighbor(right, up), TAG);
    }

    void pack() {
      int next = 0;
      for (Field field : fields) {
        int width = extent(field, Axis.X, right);
        int left = Chunk.HALO + edgeStart(field, Axis.X, right);
        int bottom = edgeStart(field, Axis.Y, up);
        int height = extent(field, Axis.Y, up);
        field.rows().copyOut(left, bottom, width, height, outgoing, next);
        next += width * height;
      }
    }

    void unpack() {
      int next = 0;
      for (Field field : fields) {
        int width = extent(field, Axis.X, right);
        int left = Chunk.HALO + haloStart(field, Axis.X, right);
        int bottom = haloStart(field, Axis.Y, up);
        int height = extent(field, Axis.Y, up);
        field.rows().copyIn(left, bottom, width, height, incoming, next);
        next += width * height;
      }
    }
  }

  private int extent(Field field, Axis axis, int side) {
    return side == 0 ? chunk.cells(axis) + field.placement().extra(axis) : depth;
  }

  /** Both ranks compute the nodes and faces on the cut between them, so those are not sent. */
  private int edgeStart(Field field, Axis axis, int side) {
    return side < 0 ? field.placement().extra(axis) : side > 0 ? chunk.cells(axis) - depth : 0;
  }

  private int haloStart(Field field, Axis axis, int side) {
    return side < 0 ? -depth : side > 0 ? chunk.cells(axis) + field.placement().extra(axis) : 0;
  }
}
