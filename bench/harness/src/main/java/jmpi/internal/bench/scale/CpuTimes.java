package jmpi.internal.bench.scale;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;

/**
 * Linux's counts of clock ticks on the cores that this process may use.
 *
 * @param all idle ones included
 * @param busy in programs, or taken by a hypervisor
 * @param ours in this process, and in those of its descendants that have ended
 */
record CpuTimes(int cores, long all, long busy, long ours) {
  /** The counts are whole ticks, and so a short run's difference may be off by a few. */
  private static final int ROUNDING_TICKS = 4;

  /** The counts, if the system has them. */
  static Optional<CpuTimes> now() {
    try {
      BitSet allowed = allowedCores();
      long all = 0;
      long busy = 0;
      for (String line : Files.readAllLines(Path.of("/proc/stat"))) {
        // The core, then user, nice, system, idle, iowait, irq, softirq and steal.
        String[] cells = line.split(" +", -1);
        if (cells[0].matches("cpu\\d+") && allowed.get(Integer.parseInt(cells[0].substring(3)))) {
          all += sum(cells, 1, 9);
          busy += sum(cells, 1, 4) + sum(cells, 8, 9);
        }
      }
      // After the name in brackets, the 12th to 15th are utime, stime, cutime and cstime.
      String self = Files.readString(Path.of("/proc/self/stat"));
      long ours = sum(self.substring(self.lastIndexOf(')') + 2).split(" ", -1), 11, 15);
      return Optional.of(new CpuTimes(allowed.cardinality(), all, busy, ours));
    } catch (IOException notLinux) {
      return Optional.empty();
    }
  }

  /** How many cores other programs have kept busy since this was counted, on average. */
  double otherLoadSince() {
    return now().map(this::otherLoadUntil).orElse(Double.NaN);
  }

  double otherLoadUntil(CpuTimes later) {
    long other = (later.busy - busy) - (later.ours - ours) - ROUNDING_TICKS;
    return Math.rint(100.0 * cores * Math.max(0, other) / (later.all - all)) / 100;
  }

  private static BitSet allowedCores() throws IOException {
    BitSet allowed = new BitSet();
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith("Cpus_allowed_list:")) {
        for (String range : line.substring(line.indexOf(':') + 1).strip().split(",", -1)) {
          String[] ends = range.split("-", -1);
          allowed.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
        }
      }
    }
    return allowed;
  }

  private static long sum(String[] cells, int from, int to) {
    return Arrays.stream(cells, from, to).mapToLong(Long::parseLong).sum();
  }
}
