package jmpi.launcher.lifecycle;

import jmpi.internal.control.FromRank;
import jmpi.internal.control.ToRank;

/** One rank's call of spawn, which is answered when the new world has formed or has failed. */
final class Spawn implements Growth.Requester {
  private final Rank parent;
  private final FromRank.Spawn call;
  private final Hosts hosts;
  private final Growth growth;

  Spawn(Rank parent, FromRank.Spawn call, Hosts hosts, Growth growth) {
    this.parent = parent;
    this.call = call;
    this.hosts = hosts;
    this.growth = growth;
  }

  @Override
  public int parent() {
    return parent.id;
  }

  @Override
  public PlacementOrder order() {
    return new PlacementOrder.ForSpawn(call.orders(), hosts.plan().programOf(parent.id));
  }

  @Override
  public void formed(RankGroup group) {
    growth.accept(group);
    hosts.tell(parent, new ToRank.Spawned(call.question(), group.world.first()));
  }

  @Override
  public void failed(String reason) {
    hosts.tell(parent, new ToRank.SpawnFailed(call.question(), reason));
  }
}
