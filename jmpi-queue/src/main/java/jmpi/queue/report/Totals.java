package jmpi.queue.report;

import java.util.List;
import java.util.Optional;
import jmpi.queue.core.Host;
import jmpi.queue.core.Job;
import jmpi.queue.core.PowerRules;
import jmpi.queue.core.QueueState;
import jmpi.queue.core.Watts;

/**
 * The figures of a whole queue.
 *
 * @param begin when the first job was submitted
 * @param end when the last one ended, or else the present
 * @param slotUse the part of all slots that jobs held meanwhile
 * @param energy since the first start, if the user has stated watts
 */
record Totals(
    long begin, long end, double slotUse, double meanWaitSeconds, Optional<Energy> energy) {
  private static final double JOULES_PER_KWH = 3.6e6;

  record Energy(double usedKwh, double savedKwh) {}

  static Totals of(QueueState state, PowerRules rules) {
    List<Job> jobs = state.jobs();
    long now = state.time();
    long begin = jobs.isEmpty() ? now : jobs.getFirst().submitted();
    long end =
        state.hasUnfinishedJobs() ? now : jobs.stream().mapToLong(Job::since).max().orElse(now);
    double held = 0;
    List<QueueState.Sample> samples = state.samples();
    for (int i = 0; i < samples.size(); i++) {
      long until = i + 1 < samples.size() ? samples.get(i + 1).millis() : now;
      held += (double) samples.get(i).used() * (until - samples.get(i).millis());
    }
    double wait = jobs.stream().mapToLong(job -> job.waited(now)).average().orElse(0) / 1000;
    double offered = (double) state.slots() * (end - begin);
    return new Totals(begin, end, offered == 0 ? 0 : held / offered, wait, energy(state, rules));
  }

  private static Optional<Energy> energy(QueueState state, PowerRules rules) {
    double used = 0;
    double saved = 0;
    boolean stated = false;
    for (Host host : state.hosts()) {
      Watts watts = rules.hosts().apply(host.name()).watts();
      stated |= watts.busy() > 0;
      used += host.joulesUsed(watts) / JOULES_PER_KWH;
      saved += host.joulesSaved(watts) / JOULES_PER_KWH;
    }
    return stated ? Optional.of(new Energy(used, saved)) : Optional.empty();
  }

  double seconds() {
    return (end - begin) / 1000.0;
  }
}
