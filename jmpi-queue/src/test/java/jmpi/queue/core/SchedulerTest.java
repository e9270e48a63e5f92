package jmpi.queue.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jmpi.queue.core.Change.Switched;
import jmpi.queue.power.PowerFile;
import org.junit.jupiter.api.Test;

/** Hosts n1 to n4 have two slots each. Times are in seconds. */
class SchedulerTest {
  private final QueueState state = new QueueState();
  private final Scheduler scheduler = new Scheduler(state);
  private long now;

  /** The queue runs on the host with that number, if there is one. */
  private List<Change> open(int own, String settings) {
    List<HostSpec> hosts =
        IntStream.rangeClosed(1, 4).mapToObj(n -> new HostSpec("n" + n, 2, n == own)).toList();
    scheduler.accept(new Event.Open(hosts), now);
    return tell(new Event.Configure(new PowerFile(hosts).parse("", settings).simulatedRules()));
  }

  private List<Change> tell(Event event) {
    List<Change> changes = new ArrayList<>(scheduler.accept(event, now));
    changes.addAll(scheduler.decide(now));
    return changes;
  }

  private List<Change> submit(SizeRange sizes, int priority) {
    List<Change> changes = tell(new Event.Submit(new JobSpec("", "", sizes, priority, 0)));
    return changes.subList(1, changes.size());
  }

  /** Goes to the time that the scheduler has asked for, which must be this one. */
  private List<Change> at(long seconds) {
    assertThat(scheduler.due()).isEqualTo(seconds * 1000);
    now = scheduler.due();
    return scheduler.decide(now);
  }

  private List<Change> seen(String name, boolean up) {
    Host host = state.host(name);
    return tell(new Event.Checked(name, host.power(), host.since(), up));
  }

  private static Switched[] switched(Power power, String... hosts) {
    return List.of(hosts).stream().map(host -> new Switched(host, power)).toArray(Switched[]::new);
  }

  private void switchAllOff(String settings) {
    open(0, "idle-seconds = 0\n" + settings);
    state.hosts().forEach(host -> seen(host.name(), false));
  }

  @Test
  void jobsStartByPriorityAndThenByArrival() {
    open(0, "");
    List.of(0, 0, 5, 5, -1).forEach(priority -> submit(SizeRange.fixed(8), priority));
    List<Integer> order = new ArrayList<>();
    while (!state.active().isEmpty()) {
      order.add(state.active().iterator().next().id());
      tell(new Event.Exited(order.getLast(), 0));
    }
    assertThat(order).containsExactly(1, 3, 4, 2, 5);
  }

  @Test
  void anEndlessStreamOfSmallUrgentJobsDoesNotStarveALargeOne() {
    open(0, "");
    submit(SizeRange.fixed(1), 9);
    submit(SizeRange.fixed(8), 0);
    while (state.job(2).state() == Job.State.WAITING && state.jobs().size() < 1000) {
      submit(SizeRange.fixed(1), 9);
      tell(new Event.Exited(state.active().iterator().next().id(), 0));
    }
    assertThat(state.jobs()).filteredOn(Job::hasEnded).hasSize(1 + StartOrder.MOST_OVERTAKERS);
  }

  @Test
  void aFailedShrinkFreesNothingAndIsTriedAgainLater() {
    open(0, "idle-seconds = 1000");
    submit(new SizeRange(1, 4, 8, 2), 0);
    Map<String, Integer> all = Map.of("n1", 2, "n2", 2, "n3", 2, "n4", 2);
    assertThat(tell(new Event.Malleable(1, 100))).containsExactly(new Change.Resizing(1, 8, all));
    tell(new Event.Settled(1, all));
    assertThat(submit(SizeRange.fixed(4), 0)).containsExactly(new Change.Resizing(1, 4, all));
    assertThat(tell(new Event.Settled(1, all))).containsExactly(new Change.Resized(1, all));
    assertThat(at(15)).containsExactly(new Change.Resizing(1, 4, all));
    assertThat(tell(new Event.Settled(1, Map.of("n1", 2, "n3", 2))))
        .endsWith(new Change.Started(2, Map.of("n2", 2, "n4", 2)));
  }

  @Test
  void eachGroupGoesOffAfterItsOwnTimeButNotTheQueuesHostNorOneThatIsAlwaysOn() {
    open(1, "always-on = 'n2'\n[[group]]\nname = 'soon'\nhosts = 'n3'\nidle-seconds = 20");
    assertThat(at(20)).containsExactly(switched(Power.STOPPING, "n3"));
    seen("n3", false);
    assertThat(at(300)).containsExactly(switched(Power.STOPPING, "n4"));
    seen("n4", false);
    assertThat(scheduler.due()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void aSpareHostStaysOnAndIsReplacedWhenAJobTakesIt() {
    assertThat(open(0, "idle-seconds = 0\nspare-hosts = 1"))
        .containsExactly(switched(Power.STOPPING, "n4", "n3", "n2"));
    List.of("n2", "n3", "n4").forEach(host -> seen(host, false));
    assertThat(submit(new SizeRange(2, 2, 8, 1), 0))
        .containsExactly(
            new Change.Started(1, Map.of("n1", 2)), new Switched("n2", Power.STARTING));
    seen("n2", true);
    assertThat(tell(new Event.Malleable(1, 8))).as("the spare is not for growing").isEmpty();
  }

  @Test
  void hostsStartInStagesAndTheFirstStayOnForTheJob() {
    switchAllOff("stage-hosts = 2\nstage-seconds = 7");
    assertThat(submit(SizeRange.fixed(5), 0)).containsExactly(switched(Power.STARTING, "n1", "n2"));
    assertThat(seen("n1", true)).containsExactly(switched(Power.ON, "n1"));
    seen("n2", true);
    assertThat(at(7)).containsExactly(switched(Power.STARTING, "n3"));
    assertThat(seen("n3", true)).endsWith(new Change.Started(1, Map.of("n1", 2, "n2", 2, "n3", 1)));
  }

  @Test
  void aHostThatDoesNotComeUpIsTriedAgainAndThenReplaced() {
    switchAllOff("attempts = 2\ntimeout-seconds = 60");
    submit(SizeRange.fixed(2), 0);
    assertThat(at(60))
        .containsExactly(new Switched("n1", Power.OFF), new Switched("n1", Power.STARTING));
    assertThat(at(120))
        .containsExactly(new Switched("n1", Power.FAILED), new Switched("n2", Power.STARTING));
    assertThat(seen("n2", true)).endsWith(new Change.Started(1, Map.of("n2", 2)));
  }

  @Test
  void aHostThatFallsSilentGetsNoMoreJobsAndIsWokenOnceItsRanksAreGone() {
    open(0, "disabled = 'n[2-4]'");
    List.of(0, 0, 0).forEach(priority -> submit(SizeRange.fixed(1), priority));
    assertThat(seen("n1", false)).isEmpty();
    assertThat(tell(new Event.Exited(1, 1)))
        .containsExactly(new Change.Ended(1, Job.State.FAILED, 1));
    assertThat(tell(new Event.Exited(2, 1)))
        .endsWith(new Switched("n1", Power.OFF), new Switched("n1", Power.STARTING));
  }

  @Test
  void aJobTooLargeForTheUsableHostsDoesNotBlockOthers() {
    open(0, "disabled = 'n1'");
    assertThat(submit(SizeRange.fixed(8), 0)).isEmpty();
    assertThat(submit(SizeRange.fixed(1), 0))
        .containsExactly(new Change.Started(2, Map.of("n2", 1)));
  }

  @Test
  void onBatteryJobsSaveThenHostsGoOffInOrderAndWithTheMainsJobsResume() {
    open(0, "save-seconds = 30\nalways-on = 'n1'\n[[group]]\nname = 'late'\nhosts = 'n2'");
    submit(SizeRange.fixed(2), 0);
    submit(SizeRange.fixed(2), 0);
    assertThat(tell(new Event.Ups(true)))
        .containsExactly(
            new Change.Supplied(true, List.of(1, 2)),
            new Change.Stopping(1, Job.State.SAVING),
            new Change.Stopping(2, Job.State.SAVING));
    assertThat(submit(SizeRange.fixed(1), 0)).isEmpty();
    assertThat(tell(new Event.Exited(1, 75))).containsExactly(new Change.Requeued(1));
    assertThat(at(30)).containsExactly(new Change.Killing(2));
    assertThat(tell(new Event.Exited(2, 137))).endsWith(switched(Power.STOPPING, "n3", "n4"));
    assertThat(seen("n3", false)).containsExactly(switched(Power.OFF, "n3"));
    assertThat(seen("n4", false)).endsWith(switched(Power.STOPPING, "n2"));
    assertThat(seen("n2", false)).endsWith(switched(Power.STOPPING, "n1"));
    seen("n1", false);
    assertThat(tell(new Event.Ups(false))).endsWith(switched(Power.STARTING, "n1", "n2", "n3"));
    assertThat(seen("n1", true)).endsWith(new Change.Started(1, Map.of("n1", 2)));
  }
}
