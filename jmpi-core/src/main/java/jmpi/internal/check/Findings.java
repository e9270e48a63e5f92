package jmpi.internal.check;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Operation;
import jmpi.internal.messaging.Endpoint;

/** Sends what the checks find to jmpirun. */
final class Findings {
  /** Comes between a call and its place in the program. */
  static final String AT = ", at ";

  /** An error in a loop must not flood the output, nor slow the job with reading stacks. */
  private static final int MOST_OF_A_KIND = 100;

  enum Kind {
    COLLECTIVES,
    TYPES,
    CHANGED,
    OVERLAP,
    UNCOMPLETED
  }

  private final Job job;
  private final Engine engine;
  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
  private final Set<Operation> inquiries = new HashSet<>();

  Findings(Endpoint endpoint) {
    job = endpoint.job();
    engine = endpoint.engine();
  }

  /** Counts an error, and says whether it is still worth describing. */
  boolean admits(Kind kind) {
    return counts.merge(kind, 1, Integer::sum) <= MOST_OF_A_KIND;
  }

  /** One line of a finding, about this rank. */
  String own(String description) {
    return line(job.rank(), description);
  }

  static String line(int rank, String description) {
    return "rank " + rank + ": " + description;
  }

  /** Ranks whose collectives differ cannot go on; after any other error they can. */
  void report(Kind kind, String problem, String... lines) {
    String places =
        Stream.of(lines)
            .map(line -> line.substring(line.lastIndexOf(AT) + 1))
            .collect(Collectors.joining());
    String text = problem + "\n  " + String.join("\n  ", lines);
    send(new CheckReport.Finding(kind + places, text, kind == Kind.COLLECTIVES));
  }

  void send(CheckReport report) {
    job.report(CheckReport.TOPIC, CheckReport.write(report));
  }

  /** Notes that a finding waits for the other rank's half. What it returns ends that wait. */
  Runnable beginInquiry() {
    Operation inquiry = new Operation();
    inquiries.add(inquiry);
    return () -> {
      inquiries.remove(inquiry);
      engine.complete(inquiry);
    };
  }

  /** Keeps a call from returning, or throwing, before its error has been reported. */
  void awaitInquiries() {
    while (!inquiries.isEmpty()) {
      engine.await(inquiries.iterator().next());
    }
  }
}
