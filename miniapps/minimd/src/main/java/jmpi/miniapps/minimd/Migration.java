package jmpi.miniapps.minimd;

import java.util.Arrays;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Op;

/**
 * Hands the atoms that have left this rank's brick to its neighbours, along x, y and z in turn.
 * That is repeated until every atom is home, so none is lost however far it has flown.
 */
final class Migration {
  private static final int TAG = 2;
  private static final int VALUES_PER_ATOM = 6;

  private final Communicator world;
  private final Domain domain;
  private final Atoms atoms;
  private final int[] arriving = new int[1];
  private final int[] leaving = new int[1];
  private double[] outbox = new double[0];
  private double[] inbox = new double[0];

  Migration(Communicator world, Domain domain, Atoms atoms) {
    this.world = world;
    this.domain = domain;
    this.atoms = atoms;
  }

  /** Drops the ghosts and wraps the atoms into the box. Returns whether all are somewhere. */
  boolean wrap() {
    atoms.ghosts = 0;
    double[] position = atoms.position;
    boolean finite = true;
    for (int i = 0; i < 3 * atoms.own; i++) {
      finite &= Double.isFinite(position[i]);
      position[i] = domain.wrap(i % 3, position[i]);
    }
    return finite;
  }

  /** Collective: moves each atom to the rank that owns its position. */
  void run() {
    boolean strays;
    do {
      strays = false;
      for (int axis = 0; axis < Domain.AXES; axis++) {
        if (domain.neighbour(axis, 1) != world.rank()) {
          strays |= pass(axis, -1);
          strays |= pass(axis, +1);
        }
      }
    } while (world.allReduce(strays, Op.LOGICAL_OR));
  }

  /** Passes atoms one way round an axis. Returns whether one that came has further to go. */
  private boolean pass(int axis, int way) {
    int to = domain.neighbour(axis, way);
    int from = domain.neighbour(axis, -way);
    leaving[0] = packLeavers(axis, way);
    world.sendReceive(Data.of(leaving), to, TAG, Data.of(arriving), from, TAG);
    if (inbox.length < arriving[0]) {
      inbox = new double[2 * arriving[0]];
    }
    world.sendReceive(
        Data.of(outbox, 0, leaving[0]), to, TAG, Data.of(inbox, 0, arriving[0]), from, TAG);
    boolean strays = false;
    for (int at = 0; at < arriving[0]; at += VALUES_PER_ATOM) {
      atoms.add(inbox, at);
      strays |= !domain.owns(axis, inbox[at + axis]);
    }
    return strays;
  }

  private int packLeavers(int axis, int way) {
    double low = domain.low(axis);
    double high = domain.high(axis);
    int packed = 0;
    for (int atom = atoms.own - 1; atom >= 0; atom--) {
      double coordinate = atoms.position[3 * atom + axis];
      if ((coordinate < low || coordinate >= high) && domain.wayTo(axis, coordinate) == way) {
        if (packed == outbox.length) {
          outbox = Arrays.copyOf(outbox, 2 * packed + VALUES_PER_ATOM);
        }
        atoms.remove(atom, outbox, packed);
        packed += VALUES_PER_ATOM;
      }
    }
    return packed;
  }
}
