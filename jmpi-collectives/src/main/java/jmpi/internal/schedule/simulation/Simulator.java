package jmpi.internal.schedule.simulation;

import java.util.Arrays;
import java.util.List;
import jmpi.internal.schedule.Schedule;

/** Runs the schedules of all ranks, given in rank order. */
public final class Simulator {
  private Simulator() {}

  /** Predicts when the last rank ends, if all start at time 0. */
  public static double predict(List<Schedule> schedules, CostModel costs) {
    return Arrays.stream(predict(schedules, costs, new double[schedules.size()])).max().orElse(0);
  }

  /** Predicts when each rank ends, given when each starts; so schedules can follow each other. */
  public static double[] predict(List<Schedule> schedules, CostModel costs, double[] starts) {
    Clocks clocks = new Clocks(costs, starts);
    new Playback(schedules, clocks).run();
    return clocks.times();
  }
}
