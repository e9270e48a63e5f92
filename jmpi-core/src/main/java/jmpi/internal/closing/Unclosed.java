package jmpi.internal.closing;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import jmpi.MpiException;
import jmpi.internal.bootstrap.Job;
import org.jspecify.annotations.Nullable;

/**
 * The windows, files and checkpoint folders that a rank has open, which closing the library closes
 * for it.
 */
public final class Unclosed {
  /** Something that is open. */
  public interface Handle {
    /**
     * Finishes this rank's part and closes it. A window or a file does not wait for other ranks.
     */
    void closeAlone();

    /** The same, when closing another has failed. */
    default void closeAfterFailure() {
      closeAlone();
    }
  }

  private static final class ByRank {
    final Map<Integer, Unclosed> ranks = new ConcurrentHashMap<>();
  }

  private final SequencedSet<Handle> handles = new LinkedHashSet<>();

  private Unclosed() {}

  public static Unclosed of(Job job) {
    return ranksOf(job).computeIfAbsent(job.rank(), _ -> new Unclosed());
  }

  /** Closes all of a rank's, and then throws the first failure. */
  public static void closeAll(Job job) {
    Unclosed unclosed = ranksOf(job).remove(job.rank());
    MpiException failure = null;
    for (Handle handle; unclosed != null && (handle = unclosed.takeLatest()) != null; ) {
      try {
        if (failure == null) {
          handle.closeAlone();
        } else {
          handle.closeAfterFailure();
        }
      } catch (MpiException e) {
        if (failure == null) {
          failure = e;
        } else {
          failure.addSuppressed(e);
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  public synchronized void add(Handle handle) {
    handles.add(handle);
  }

  /** Adds one that may wait for other ranks, and so must not hold up any that they wait for. */
  public synchronized void addToCloseLast(Handle handle) {
    handles.addFirst(handle);
  }

  public synchronized void remove(Handle handle) {
    handles.remove(handle);
  }

  private synchronized @Nullable Handle takeLatest() {
    return handles.isEmpty() ? null : handles.removeLast();
  }

  /** With no lambda, since every job comes here and the first one costs milliseconds. */
  private static Map<Integer, Unclosed> ranksOf(Job job) {
    Supplier<ByRank> maker =
        new Supplier<>() {
          @Override
          public ByRank get() {
            return new ByRank();
          }
        };
    return job.sharedInJvm(ByRank.class, maker).ranks;
  }
}
