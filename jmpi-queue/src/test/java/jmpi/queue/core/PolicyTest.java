package jmpi.queue.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import jmpi.queue.core.Policy.Plan;
import jmpi.queue.core.Policy.Running;
import jmpi.queue.core.Policy.Supply;
import jmpi.queue.core.Policy.Waiting;
import org.junit.jupiter.api.Test;

class PolicyTest {
  private static final SizeRange DOUBLING = new SizeRange(1, 4, 16, 2);

  private static Supply free(int slots) {
    return new Supply(slots, 0, 0, 0);
  }

  private static Running running(int job, int size) {
    return new Running(job, DOUBLING, DOUBLING.max(), size);
  }

  private static Waiting fixed(int job, int size) {
    return new Waiting(job, SizeRange.fixed(size));
  }

  @Test
  void jobsStartAtTheirPreferredSizeOrTheLargestBelowThatFits() {
    List<Waiting> waiting =
        List.of(new Waiting(1, DOUBLING), new Waiting(2, DOUBLING), new Waiting(3, DOUBLING));
    assertThat(Policy.plan(waiting, List.of(), free(7)).starts())
        .isEqualTo(Map.of(1, 4, 2, 2, 3, 1));
  }

  @Test
  void aFactorCountsFromThePreferredSize() {
    SizeRange sizes = new SizeRange(2, 12, 50, 2);
    assertThat(List.of(sizes.startOn(11), sizes.startOn(5), sizes.startOn(2)))
        .containsExactly(6, 3, 0);
    assertThat(List.of(sizes.least(), sizes.most())).containsExactly(3, 48);
  }

  @Test
  void aSmallJobDoesNotPassALargeOneAndTheSlotsGoToRunningJobs() {
    Plan plan = Policy.plan(List.of(fixed(2, 16), fixed(3, 1)), List.of(running(1, 4)), free(12));
    assertThat(plan.starts()).isEmpty();
    assertThat(plan.resizes()).isEqualTo(Map.of(1, 16));
  }

  @Test
  void theLargestJobShrinksNoFurtherThanAWaitingJobNeeds() {
    Plan plan = Policy.plan(List.of(fixed(3, 4)), List.of(running(1, 8), running(2, 16)), free(0));
    assertThat(plan).isEqualTo(new Plan(Map.of(), Map.of(2, 8), 0, true));
  }

  @Test
  void noJobShrinksIfThatWouldLetNoneStart() {
    assertThat(Policy.plan(List.of(fixed(2, 13)), List.of(running(1, 16)), free(0)).resizes())
        .isEmpty();
    assertThat(Policy.plan(List.of(fixed(2, 1)), List.of(running(1, 4)), free(0)).resizes())
        .isEmpty();
  }

  @Test
  void freeSlotsGoToTheSmallestJobsWithinTheirFactorAndMaximum() {
    List<Running> running = List.of(running(1, 8), running(2, 2), new Running(3, DOUBLING, 1, 1));
    assertThat(Policy.plan(List.of(), running, free(9)).resizes()).isEqualTo(Map.of(2, 8));
  }

  @Test
  void slotsOnTheirWayAreWaitedForAndNotAskedForTwice() {
    Plan plan =
        Policy.plan(
            List.of(fixed(2, 8), fixed(3, 1)), List.of(running(1, 8)), new Supply(3, 6, 0, 0));
    assertThat(plan).isEqualTo(new Plan(Map.of(), Map.of(), 0, true));
  }

  @Test
  void hostsAreWokenForWaitingJobsButNotToGrowOne() {
    Supply supply = new Supply(2, 1, 10, 0);
    assertThat(Policy.plan(List.of(fixed(2, 8)), List.of(), supply).wake()).isEqualTo(5);
    assertThat(Policy.plan(List.of(), List.of(running(1, 4)), supply))
        .isEqualTo(new Plan(Map.of(), Map.of(), 0, false));
  }
}
