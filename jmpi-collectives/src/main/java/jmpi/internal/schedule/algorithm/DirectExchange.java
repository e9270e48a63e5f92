package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.ScheduleBuilder;

/**
 * Sends each block straight to its rank, all at once: for neighbourhoods, and between two groups. A
 * negative rank stands for nobody. Cost: one latency, and a message for each block.
 */
public final class DirectExchange {
  private DirectExchange() {}

  /** Several blocks between the same two ranks match in the order of these lists. */
  public static Schedule plan(int[] destinations, Blocks sent, int[] sources, Blocks received) {
    ScheduleBuilder plan = new ScheduleBuilder();
    // Receives come first, so that what a rank sends to itself need not be buffered.
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] >= 0) {
        plan.receive(sources[i], received.get(i));
      }
    }
    for (int i = 0; i < destinations.length; i++) {
      if (destinations[i] >= 0) {
        plan.send(destinations[i], sent.get(i));
      }
    }
    return plan.build();
  }
}
