package jmpi.internal.collective;

import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;

/**
 * What a call means among some ranks: within a group, between two groups, or between neighbours.
 */
interface Planning {
  /** Checks the arguments and makes the schedule. The traits matter only if the call reduces. */
  Schedule plan(Call call, Reduction traits);

  /** The engine's id for a rank that a schedule names. */
  int peer(int rank);
}
