package jmpi.launcher.lifecycle;

import java.util.List;
import jmpi.internal.control.Program;
import jmpi.launcher.spi.Host;
import org.jspecify.annotations.Nullable;

/**
 * Where each rank of a new world runs, and what. A shrink has none.
 *
 * @param kept in a resize, the numbers of the ranks that stay, in order
 * @param supply what the hosts had to offer, if they were asked for all that they have
 */
public record NewRanks(
    List<Host> hosts, List<Program> programs, List<Integer> kept, @Nullable Supply supply) {
  /** The slots of the job's hosts, and whether any host was left out because it had failed. */
  public record Supply(long slots, boolean anyAvoided) {}
}
