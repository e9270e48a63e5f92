package jmpi.queue.report;

import java.util.List;
import java.util.Map;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;
import jmpi.queue.core.Host;
import jmpi.queue.core.HostRules;
import jmpi.queue.core.Job;
import jmpi.queue.core.PowerRules;
import jmpi.queue.core.QueueState;

/** A queue's jobs and hosts, a row for each. */
public final class Tables {
  /** A job on more hosts than this shows only their number. */
  private static final int MOST_HOSTS = 4;

  private Tables() {}

  public static Table jobs(List<Job> jobs, long now) {
    return Table.of(jobs)
        .figure("job", job -> Integer.toString(job.id()))
        .text("name", job -> job.spec().name())
        .text("state", job -> Words.of(job.state()))
        .figure("status", job -> job.hasEnded() ? Integer.toString(job.status().orElseThrow()) : "")
        .figure("priority", job -> Integer.toString(job.spec().priority()))
        .figure("sizes", job -> job.spec().sizes().toString())
        .figure("ranks", Tables::ranks)
        .figure("resizes", job -> Integer.toString(job.resizes()))
        .number("wait s", 1, job -> job.waited(now) / 1000.0)
        .number("run s", 1, job -> job.ran(now) / 1000.0)
        .text("hosts", job -> hosts(job.slots()))
        .text("command", job -> job.spec().command())
        .build();
  }

  private static String ranks(Job job) {
    String size = job.runs() == 0 ? "" : Integer.toString(job.size());
    return job.goal().isPresent() ? size + " to " + job.goal().getAsInt() : size;
  }

  private static String hosts(Map<String, Integer> slots) {
    return slots.size() > MOST_HOSTS ? slots.size() + " hosts" : Words.slots(slots);
  }

  public static Table hosts(QueueState state, PowerRules rules) {
    List<Host> hosts = state.hosts().stream().filter(h -> h.slots() > 0 || h.used() > 0).toList();
    return Table.of(hosts)
        .text("host", Host::name)
        .text("power", host -> Words.of(host.power()))
        .figure("slots", host -> Integer.toString(host.slots()))
        .figure("in use", host -> Integer.toString(host.used()))
        .text("group", host -> rules.hosts().apply(host.name()).group())
        .text("mode", host -> mode(host, rules.hosts().apply(host.name())))
        .build()
        .withoutEmptyColumns();
  }

  private static String mode(Host host, HostRules rules) {
    if (rules.mode() != HostRules.Mode.AUTOMATIC) {
      return Words.of(rules.mode());
    }
    return !rules.canStop()
        ? ""
        : host.isOwn()
            ? "runs the queue"
            : "off after " + Text.plain(rules.idleMillis() / 1000.0) + " s";
  }
}
