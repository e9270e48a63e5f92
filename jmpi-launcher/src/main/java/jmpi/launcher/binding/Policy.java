package jmpi.launcher.binding;

import java.util.List;
import java.util.Locale;
import jmpi.launcher.spi.LaunchException;

/** What a request asks of each host. The defaults are Open MPI's, but nothing is bound unasked. */
final class Policy {
  /** MPICH's way of listing each rank's CPUs by the system's numbers, as in user:0+2,1+3. */
  static final String USER = "user:";

  /** MPICH's name for one hardware thread a rank, in the order of the system's numbers. */
  static final String ROUND_ROBIN = "rr";

  final Request request;
  final Mapping mapping;
  final Ranking ranking;

  /** The CPUs that the job keeps to, or empty for all. */
  final String cpuSet;

  /** The parts that a host's ranks go round. */
  final Level mapTo;

  /** The kind of part that a rank is bound to; {@code NODE} for all the CPUs that it may use. */
  Level bindTo;

  int partsPerRank;

  /** Whether ranks may share a core or hardware thread that they are bound to. */
  boolean overload;

  boolean report;

  /** Whether a host's ranks take the CPUs of the set one each, in the order of the list. */
  boolean ordered;

  /** {@link #ROUND_ROBIN}, {@link #USER} with its list, or empty. */
  String bySystemNumbers = "";

  private boolean unbound;

  Policy(Request request) {
    this.request = request;
    mapping = Mapping.parse(request.mapBy());
    ranking = Ranking.parse(request.rankBy(), mapping);
    cpuSet = mapping.cpuList().isEmpty() ? request.cpuSet() : mapping.cpuList();
    partsPerRank = Math.max(mapping.cpusPerRank(), 1);
    bindTo = mapping.cpusPerRank() > 0 ? mapping.cpu() : mapping.level();
    overload = request.oversubscribe();
    report = request.report();
    ordered = mapping.has(Mapping.Modifier.ORDERED);
    if (!request.bindTo().isEmpty()) {
      read(request.bindTo().toLowerCase(Locale.ROOT));
    }
    check();
    // Ranks of several parts each take them in order, unless the user says otherwise.
    if (mapping.kind() != Mapping.Kind.UNSTATED || partsPerRank > 1) {
      mapTo = mapping.level();
    } else {
      mapTo = request.ranks() <= 2 && bindTo != Level.NODE ? mapping.cpu() : Level.NUMA;
    }
  }

  private void read(String text) {
    if (text.equals(ROUND_ROBIN) || text.matches(USER + "[0-9]{1,5}+(?:[,+][0-9]{1,5}+)*+")) {
      bySystemNumbers = text;
      return;
    }
    List<String> words = List.of(text.split("[:,]", -1));
    String part = words.getFirst();
    unbound = part.equals("none");
    if (part.equals("cpu-list") || part.equals("cpulist")) {
      if (cpuSet.isEmpty()) {
        throw LaunchException.usage("--bind-to " + text + " needs --cpu-list LIST");
      }
      bindTo = Level.NODE;
    } else {
      bindTo = unbound ? Level.NODE : Level.named(part).orElseThrow(this::unknown);
    }
    words.subList(1, words.size()).forEach(this::readQualifier);
  }

  private void readQualifier(String word) {
    if (word.matches("[1-9][0-9]{0,5}")) {
      partsPerRank = Integer.parseInt(word);
    } else if (Level.abbreviates(word, "overload-allowed")) {
      overload = true;
    } else if (word.equals("ordered")) {
      ordered = true;
    } else if (word.equals("report")) {
      report = true;
    } else if (!word.equals("no-overload") && !word.equals("if-supported")) {
      throw unknown();
    }
  }

  private LaunchException unknown() {
    return LaunchException.usage(
        ("--bind-to %s: expected none, a part (%s), cpu-list, rr or user:LIST, then any of :N,"
                + " :overload-allowed and :ordered. --map-by ppr:N:PART limits the ranks of a part,"
                + " and --nearest-gpus pairs ranks with GPUs")
            .formatted(request.bindTo(), Level.NAMES));
  }

  private void check() {
    if (mapping.cpusPerRank() > 0 && bindTo.isAbove(Level.CORE)) {
      throw LaunchException.usage(
          "PE=%d needs --bind-to core or hwthread, not %s"
              .formatted(mapping.cpusPerRank(), request.bindTo()));
    }
    if (ordered && cpuSet.isEmpty()) {
      throw LaunchException.usage(":ordered needs a list of CPUs: --cpu-list LIST");
    }
    if (!cpuSet.isEmpty() && !CpuList.isPlain(cpuSet)) {
      throw LaunchException.usage("'" + cpuSet + "' is not a list of CPUs such as 0,2,4-7");
    }
  }

  boolean binds() {
    return !unbound
        && (bindTo != Level.NODE
            || !cpuSet.isEmpty()
            || !bySystemNumbers.isEmpty()
            || !request.cpusOfRank().stream().allMatch(String::isEmpty));
  }
}
