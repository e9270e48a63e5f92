package jmpi.launcher.lifecycle;

import java.util.List;
import jmpi.internal.control.Program;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.SpawnOrder;
import jmpi.launcher.spi.Host;

/** What new ranks are wanted for. In a resize, {@code hosts} has the host of each present rank. */
public sealed interface PlacementOrder {
  record ForSpawn(List<SpawnOrder> orders, Program parent) implements PlacementOrder {}

  /** The last ranks go, or new ones take free slots. */
  record ForSize(List<Host> hosts, int size, Program program) implements PlacementOrder {}

  /** Ranks that have lost their slots go, and free slots are filled. */
  record ForHosts(List<Host> hosts, SizeRules sizes, Program program) implements PlacementOrder {}
}
