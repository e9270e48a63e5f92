package jmpi.launcher.protocol;

import java.util.Map;
import java.util.Optional;

/**
 * What --debug asks for. It travels to agents and ranks among the job's settings.
 *
 * @param port where the debugger attaches, or {@link #USUAL_OR_FREE_PORT}
 */
public record DebugRequest(int rank, int port) {
  /** The port that IDEs suggest, or any other if that one is taken. */
  public static final int USUAL_OR_FREE_PORT = 0;

  private static final String RANK = "internal.debug.rank";
  private static final String PORT = "internal.debug.port";

  public static Optional<DebugRequest> in(Map<String, String> settings) {
    String rank = settings.get(RANK);
    String port = settings.get(PORT);
    return rank == null || port == null
        ? Optional.empty()
        : Optional.of(new DebugRequest(Integer.parseInt(rank), Integer.parseInt(port)));
  }

  public Map<String, String> toSettings() {
    return Map.of(RANK, Integer.toString(rank), PORT, Integer.toString(port));
  }
}
