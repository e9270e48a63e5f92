package jmpi.launcher.lifecycle;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.control.World;
import org.jspecify.annotations.Nullable;

/** The ranks of one world, with the counts that {@link Ranks} keeps of them. */
final class RankGroup {
  final World world;
  final List<Rank> ranks = new ArrayList<>();

  /** Whether its ranks have all got through init. */
  boolean formed;

  /** Whether it was spawned and has finished, so that its ranks are spare. */
  boolean spared;

  /**
   * Who has asked for this world, until the job has accepted it. If a rank fails before that, only
   * the spawn or the resize fails, and the job goes on.
   */
  Growth.@Nullable Requester requester;

  int unfinished;

  /** The ranks that have handed in an address. */
  int addresses;

  /** Those of them that have not been written off. */
  int waiting;

  /** The ranks that have exited with no address handed in. */
  int missing;

  RankGroup(World world) {
    this.world = world;
  }

  boolean isProvisional() {
    return requester != null;
  }
}
