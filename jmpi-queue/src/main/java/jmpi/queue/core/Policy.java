package jmpi.queue.core;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Which jobs start, shrink and grow: a pure function of counts of slots.
 *
 * <ol>
 *   <li>Waiting jobs start in their order, at their preferred size or the largest below that fits.
 *       None passes another, so small jobs cannot starve a large one.
 *   <li>Running jobs shrink towards their preferred size, largest first, only if that lets a
 *       waiting job start.
 *   <li>Slots that no waiting job can use go to running jobs, smallest first.
 * </ol>
 */
final class Policy {
  record Waiting(int job, SizeRange sizes) {}

  /** A job that can be resized now, to at most {@code max} ranks. */
  record Running(int job, SizeRange sizes, int max, int size) {
    Running at(int other) {
      return new Running(job, sizes, max, other);
    }
  }

  /**
   * The slots that no job keeps.
   *
   * @param free those that a job can have now
   * @param coming those that shrinking jobs and starting hosts will bring
   * @param asleep those of hosts that can be switched on
   * @param spare the part of the free ones that is kept for jobs yet to be submitted
   */
  record Supply(int free, int coming, int asleep, int spare) {}

  /**
   * The sizes that jobs are to have, by their numbers.
   *
   * @param wake how many sleeping slots are needed
   * @param reserved whether the free slots are kept for a job whose other slots are on their way
   */
  record Plan(
      Map<Integer, Integer> starts, Map<Integer, Integer> resizes, int wake, boolean reserved) {}

  /** Among equals the newest comes first, since it is likely to have the most work left. */
  private static final Comparator<Running> SMALLEST =
      Comparator.comparingInt(Running::size).thenComparingInt(job -> -job.job);

  private Policy() {}

  static Plan plan(Iterable<Waiting> waiting, List<Running> running, Supply supply) {
    Map<Integer, Integer> starts = new LinkedHashMap<>();
    Map<Integer, Integer> resizes = new LinkedHashMap<>();
    Queue<Running> largest = new PriorityQueue<>(SMALLEST.reversed());
    int reclaimable = 0;
    for (Running job : running) {
      if (job.size > job.sizes.preferred()) {
        largest.add(job);
        reclaimable += job.size - job.sizes.preferred();
      }
    }
    int free = supply.free;
    int inReach = supply.free + supply.coming + supply.asleep;
    boolean reserved = false;
    for (Waiting job : waiting) {
      int size = job.sizes.startOn(inReach);
      size = size > 0 ? size : job.sizes.startOn(inReach + reclaimable);
      if (size == 0) {
        break;
      }
      while (inReach < size) {
        int freed = shrink(largest, resizes);
        inReach += freed;
        reclaimable -= freed;
      }
      inReach -= size;
      if (size <= free) {
        starts.put(job.job, size);
      }
      reserved |= size > free;
      free = Math.max(0, free - size);
    }
    if (free > supply.spare) {
      grow(running, free - supply.spare, resizes);
    }
    // Sleeping slots are the last to be taken.
    return new Plan(starts, resizes, Math.max(0, supply.asleep - inReach), reserved);
  }

  /** Takes the largest job one size down, and gives the slots that this frees. */
  private static int shrink(Queue<Running> largest, Map<Integer, Integer> resizes) {
    Running job = largest.remove();
    int size = job.sizes.below(job.size);
    resizes.put(job.job, size);
    if (size > job.sizes.preferred()) {
      largest.add(job.at(size));
    }
    return job.size - size;
  }

  private static void grow(List<Running> running, int slots, Map<Integer, Integer> resizes) {
    Queue<Running> smallest = new PriorityQueue<>(SMALLEST);
    smallest.addAll(running);
    int left = slots;
    while (left > 0 && !smallest.isEmpty()) {
      Running job = smallest.remove();
      long size = job.sizes.above(job.size);
      if (size <= job.max && size - job.size <= left) {
        left -= (int) size - job.size;
        resizes.put(job.job, (int) size);
        smallest.add(job.at((int) size));
      }
    }
  }
}
