package jmpi.internal.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import jmpi.Communicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.internal.collective.CollectiveCalls;
import jmpi.internal.messaging.Scope;
import jmpi.internal.transport.shm.SharedFiles;
import org.jspecify.annotations.Nullable;

/**
 * Memory that all ranks of a communicator map, from a file that is deleted as soon as they have.
 */
final class SharedMemory {
  private SharedMemory() {}

  /** Collective. If it fails on one rank, it fails on all. */
  static MemorySegment map(Communicator ranks, long bytes, Arena arena) {
    Scope scope = CollectiveCalls.scopeOf(ranks);
    for (int rank = 1; rank < ranks.size(); rank++) {
      if (scope.host(rank) != scope.host(0)) {
        throw scope.error(
            Kind.ARGUMENT,
            "a shared window needs one host, but rank 0 is on %s and rank %d on %s"
                .formatted(ranks.hostName(0), rank, ranks.hostName(rank)));
      }
    }
    Exception failure = null;
    String name = "";
    try {
      if (ranks.rank() == 0) {
        String own = "window-" + Long.toHexString(scope.context);
        name = SharedFiles.create(scope.endpoint().job(), own, bytes).toString();
      }
    } catch (MpiException e) {
      failure = e;
    }
    name = new String(ranks.allGatherVarying(name.getBytes(UTF_8)), UTF_8);
    MemorySegment memory = null;
    try {
      memory = name.isEmpty() ? null : SharedFiles.map(Path.of(name), arena);
    } catch (MpiException e) {
      failure = e;
    }
    boolean allMapped = ranks.allReduce(memory != null, Op.LOGICAL_AND);
    if (ranks.rank() == 0 && !name.isEmpty()) {
      SharedFiles.delete(Path.of(name));
    }
    if (memory == null || !allMapped) {
      arena.close();
      throw refusal(scope, bytes, failure);
    }
    return memory;
  }

  private static MpiException refusal(Scope scope, long bytes, @Nullable Exception cause) {
    String reason = cause == null ? "it failed on another rank" : cause.getMessage();
    return new MpiException(
        Kind.IO, scope + ": cannot share " + bytes + " bytes of memory: " + reason, cause);
  }
}
