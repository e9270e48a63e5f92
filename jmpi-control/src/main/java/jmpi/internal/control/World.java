package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;

/**
 * Ranks that were started together: with the job, by a spawn, or for a grow. Their peer ids follow
 * each other.
 *
 * @param first the peer id of its rank 0
 * @param parent the rank that spawned it, or {@link #NO_RANK}
 */
public record World(int first, int size, int parent) {
  /** Stands where a peer id would, if there is no such rank. */
  public static final int NO_RANK = -1;

  /** The ranks with which a job starts. */
  public static World initial(int size) {
    return new World(0, size, NO_RANK);
  }

  static World read(FieldReader in) throws ProtocolException {
    return new World(in.number(), in.number(), in.number());
  }

  FieldWriter write(FieldWriter out) {
    return out.number(first).number(size).number(parent);
  }

  /** The peer id after its last. */
  public int end() {
    return first + size;
  }

  public boolean contains(int peer) {
    return first <= peer && peer < end();
  }

  public boolean isSpawned() {
    return parent != NO_RANK;
  }

  public boolean isForGrow() {
    return first > 0 && !isSpawned();
  }

  public List<Integer> peers() {
    List<Integer> peers = new ArrayList<>();
    for (int peer = first; peer < end(); peer++) {
      peers.add(peer);
    }
    return peers;
  }
}
