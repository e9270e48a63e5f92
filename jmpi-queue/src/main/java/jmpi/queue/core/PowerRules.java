package jmpi.queue.core;

import java.util.function.Function;

/**
 * When hosts are switched.
 *
 * @param hosts the rules of the host with that name
 * @param spareHosts how many idle hosts are kept on
 * @param stageHosts the most hosts that are switched on within {@code stageMillis}
 * @param timeoutMillis how long a host has to come up, or to go down
 * @param attempts how often a host is switched on before it counts as failed
 * @param saveMillis how long a job has to save a checkpoint before it is killed
 */
public record PowerRules(
    Function<String, HostRules> hosts,
    int spareHosts,
    int stageHosts,
    long stageMillis,
    long timeoutMillis,
    int attempts,
    long saveMillis) {
  /** No host is switched. The numbers are the defaults of the settings. */
  public static final PowerRules NONE =
      new PowerRules(_ -> HostRules.UNMANAGED, 0, 4, 10_000, 300_000, 3, 120_000);
}
