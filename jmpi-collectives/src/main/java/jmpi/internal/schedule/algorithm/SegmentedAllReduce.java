package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Rabenseifner's all-reduce on one segment after another, so that what a rank has combined is still
 * in its cache when it passes that on. For shared memory, where the extra rounds cost little. Every
 * element is combined as it would be without the segments.
 */
final class SegmentedAllReduce {
  private static final long SEGMENT_BYTES_PER_RANK = 256 << 10;

  /** Keeps the schedule of a huge vector short. */
  private static final int MOST_SEGMENTS = 256;

  private SegmentedAllReduce() {}

  static int segments(Team team, long bytes, long grain) {
    long fitting = Math.min(bytes / SEGMENT_BYTES_PER_RANK, bytes / grain) / team.size();
    return Math.clamp(fitting, 1, MOST_SEGMENTS);
  }

  static void plan(ScheduleBuilder plan, Team team, Span in, Span out, long grain) {
    int count = segments(team, in.bytes(), grain);
    Partition segments = Partition.balanced(count, in.bytes(), grain);
    for (int i = 0; i < count; i++) {
      RabenseifnerAllReduce.plan(plan, team, segments.block(in, i), segments.block(out, i), grain);
    }
  }
}
