package jmpi.miniapps.minimd;

import java.util.Arrays;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.PersistentRequest;

/**
 * One link in the making of ghosts: this rank sends a slab of atoms to the neighbour on one side,
 * and gets the matching slab from the neighbour on the other. A rank that spans the axis is its own
 * neighbour, and copies the slab without a message.
 */
final class Swap {
  private final Communicator world;
  private final int axis;
  private final int way;
  private final int to;
  private final int from;
  private final boolean local;
  private final double shift;
  private final double edge;
  private final int tag;
  private final int[] sentCount = new int[1];
  private final int[] ghostCount = new int[1];
  private int[] sent = new int[0];
  private double[] buffer = new double[0];
  private int firstGhost;

  /** A swap that sends down (-1) or up (+1) an axis. */
  Swap(Communicator world, Domain domain, int axis, int way, double reach) {
    this.world = world;
    this.axis = axis;
    this.way = way;
    to = domain.neighbour(axis, way);
    from = domain.neighbour(axis, -way);
    local = to == world.rank();
    shift = domain.shift(axis, way);
    edge = way < 0 ? domain.low(axis) + reach : domain.high(axis) - reach;
    tag = way < 0 ? 0 : 1;
  }

  boolean bringsGhostsFromAbove() {
    return way < 0;
  }

  int firstGhost() {
    return firstGhost;
  }

  int endOfGhosts() {
    return firstGhost + ghostCount[0];
  }

  /** Picks the slab from the atoms {@code first} to {@code end}, and adds the ghosts that come. */
  void rebuild(Atoms atoms, int first, int end) {
    select(atoms.position, first, end);
    if (!local && buffer.length < 4 * sentCount[0]) {
      buffer = new double[4 * Atoms.roomFor(sentCount[0])];
    }
    if (local) {
      ghostCount[0] = sentCount[0];
    } else {
      world.sendReceive(Data.of(sentCount), to, tag, Data.of(ghostCount), from, tag);
    }
    firstGhost = atoms.all();
    atoms.reserve(endOfGhosts());
    atoms.ghosts += ghostCount[0];
    pack(atoms.position, 3);
    if (!local) {
      world.sendReceive(slab(3), to, tag, ghostsIn(atoms.position, 3), from, tag);
    }
  }

  private void select(double[] position, int first, int end) {
    int count = 0;
    for (int atom = first; atom < end; atom++) {
      if (way * (position[3 * atom + axis] - edge) >= 0) {
        if (count == sent.length) {
          sent = Arrays.copyOf(sent, count + count / 2 + 1);
        }
        sent[count++] = atom;
      }
    }
    sentCount[0] = count;
  }

  /** The receive and the send that copy {@code width} values an atom to the ghosts. */
  PersistentRequest[] prepareOutward(double[] values, int width) {
    if (local) {
      return new PersistentRequest[0];
    }
    return new PersistentRequest[] {
      world.prepareReceive(ghostsIn(values, width), from, tag),
      world.prepareSend(slab(width), to, tag)
    };
  }

  /** The receive and the send that bring the ghosts' values back. */
  PersistentRequest[] prepareInward(double[] values, int width) {
    if (local) {
      return new PersistentRequest[0];
    }
    return new PersistentRequest[] {
      world.prepareReceive(slab(width), to, tag),
      world.prepareSend(ghostsIn(values, width), from, tag)
    };
  }

  /** Gathers the slab's values to be sent. Three an atom are positions, which wrap round. */
  void pack(double[] values, int width) {
    double[] target = local ? values : buffer;
    int start = local ? width * firstGhost : 0;
    if (width == 1) {
      for (int i = 0; i < sentCount[0]; i++) {
        target[start + i] = values[sent[i]];
      }
      return;
    }
    for (int i = 0; i < sentCount[0]; i++) {
      int at = 3 * sent[i];
      target[start + 3 * i] = values[at];
      target[start + 3 * i + 1] = values[at + 1];
      target[start + 3 * i + 2] = values[at + 2];
      target[start + 3 * i + axis] += shift;
    }
  }

  /** Adds what came back from the ghosts to the slab: one value an atom, or a force. */
  void addReturned(double[] values, int width) {
    double[] source = local ? values : buffer;
    int start = local ? width * firstGhost : 0;
    if (width == 1) {
      for (int i = 0; i < sentCount[0]; i++) {
        values[sent[i]] += source[start + i];
      }
      return;
    }
    for (int i = 0; i < sentCount[0]; i++) {
      int at = 4 * sent[i];
      values[at] += source[start + 4 * i];
      values[at + 1] += source[start + 4 * i + 1];
      values[at + 2] += source[start + 4 * i + 2];
    }
  }

  private Data slab(int width) {
    return Data.of(buffer, 0, width * sentCount[0]);
  }

  private Data ghostsIn(double[] values, int width) {
    return Data.of(values, width * firstGhost, width * ghostCount[0]);
  }
}
