package jmpi.internal.transport.shm;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.kernel.Memory;

/** The {@link SharedBlocks} of its peers that a rank has read from lately, and keeps mapped. */
final class BorrowedBlocks {
  private static final int KEPT_PER_PEER = 16;

  private record Mapped(long number, Memory memory) {}

  private final Job job;
  private final int[] senders;

  /** By sender, the oldest first. The collector unmaps those that drop out. */
  private final Map<Integer, List<Mapped>> mapped = new HashMap<>();

  BorrowedBlocks(Job job, int[] senders) {
    this.job = job;
    this.senders = senders;
  }

  Memory of(int sender, long number) {
    List<Mapped> known = mapped.computeIfAbsent(sender, _ -> new ArrayList<>());
    for (int i = 0; i < known.size(); i++) {
      if (known.get(i).number() == number) {
        return known.get(i).memory();
      }
    }
    if (known.size() == KEPT_PER_PEER) {
      known.removeFirst();
    }
    Path file = SharedFiles.find(job, SharedBlocks.name(senders[sender], number));
    known.add(new Mapped(number, Memory.of(SharedFiles.map(file, Arena.ofAuto()))));
    return known.getLast().memory();
  }

  void forget(int sender) {
    mapped.remove(sender);
  }
}
