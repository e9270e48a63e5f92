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

  private record Mapped(long number, Memory memory) {}

  private final Job job;
  private final int[] senders;

  /** By sender, the oldest first. A block that its owner has emptied holds no pages. */
  private final Map<Integer, List<Mapped>> mapped = new HashMap<>();

  BorrowedBlocks(Job job, int[] senders) {
    this.job = job;
    this.senders = senders;
  }

  Memory of(int sender, long number) {
    List<Mapped> known = mapped.computeIfAbsent(sender, _ -> new ArrayList<>());
    for (int i = known.size() - 1; i >= 0; i--) {
      if (known.get(i).number() == number) {
        return known.get(i).memory();
      }
    }
    if (known.size() == SharedBlocks.MOST_BLOCKS) {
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
