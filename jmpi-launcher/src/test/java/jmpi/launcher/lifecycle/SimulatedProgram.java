package jmpi.launcher.lifecycle;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jmpi.internal.control.ResizeOffer;

/** What the ranks of a {@link SimulatedJob} would agree on by their own messages. */
final class SimulatedProgram {
  final Map<Integer, SimulatedRank> ranks = new LinkedHashMap<>();
  boolean usesMpi = true;
  boolean malleable = true;

  /** The rank that talks to jmpirun at safe points. */
  int leader;

  /** The offer that the leader is accepting, or whose data are being moved. */
  ResizeOffer resize;

  private final Set<Integer> moving = new HashSet<>();
  private boolean finishing;

  /** Has the ranks close, once no resize is under way. */
  void finish() {
    finishing = true;
    wakeAll();
  }

  boolean mayResize() {
    return resize == null && !finishing;
  }

  boolean mayClose() {
    return resize == null && finishing;
  }

  boolean areAlive(List<Integer> some) {
    return some.stream().allMatch(rank -> ranks.containsKey(rank) && ranks.get(rank).isAlive());
  }

  void commit() {

    leader = resize.members().getFirst();
    Stream.concat(resize.previous().stream(), resize.members().stream())
        .filter(rank -> areAlive(List.of(rank)))
        .forEach(moving::add);
    wakeAll();
  }

  boolean isMoving(int rank) {
    return moving.contains(rank);
  }

  /** A rank has done its part in the resize, or has ended. */
  void moved(int rank) {
    boolean undecided = resize != null && moving.isEmpty();
    if ((moving.remove(rank) && moving.isEmpty()) || (undecided && rank == leader)) {
      endResize();
    }
  }

  void endResize() {
    resize = null;
    wakeAll();
  }

  private void wakeAll() {
    ranks.values().forEach(SimulatedRank::wake);
  }
}
