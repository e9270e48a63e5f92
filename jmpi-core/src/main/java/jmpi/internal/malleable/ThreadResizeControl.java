package jmpi.internal.malleable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.ProcessManager;
import jmpi.internal.bootstrap.ResizeControl;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.SpawnOrder;
import org.jspecify.annotations.Nullable;

/**
 * Resizes a job of {@link jmpi.Mpi#run}, so that a unit test can take a program through the sizes
 * that it asks for. Nothing outside the program makes offers or stops it.
 */
final class ThreadResizeControl implements ResizeControl {
  /** What the job's ranks have in common. */
  private static final class Shared {
    final Map<Integer, CompletableFuture<ResizeOffer>> admissions = new ConcurrentHashMap<>();
    volatile @Nullable ResizeOffer latest;
    volatile @Nullable ResizeOffer done;

    CompletableFuture<ResizeOffer> admission(int rank) {
      return admissions.computeIfAbsent(rank, _ -> new CompletableFuture<>());
    }
  }

  private final Job job;
  private final ProcessManager processManager;
  private final Shared shared;
  private SizeRules sizes = SizeRules.of(0, 0, 0, 0);

  private ThreadResizeControl(Job job, ProcessManager processManager) {
    this.job = job;
    this.processManager = processManager;
    shared = job.sharedInJvm(Shared.class, Shared::new);
  }

  /** The launcher's control of resizes, or else this one. */
  static ResizeControl of(Job job) {
    return job.resizeControl()
        .orElseGet(() -> new ThreadResizeControl(job, job.processManager().orElseThrow()));
  }

  @Override
  public void declare(int min, int max, int preferred, int factor, boolean checkpoints) {
    sizes = SizeRules.of(min, max, preferred, factor);
  }

  @Override
  public void retire() {}

  @Override
  public @Nullable ResizeOffer offer() {
    return null;
  }

  @Override
  public Optional<ResizeOffer> request(int wanted) {
    ResizeOffer done = shared.done;
    List<Integer> previous = done != null ? done.members() : ids(job.firstRank(), job.size());
    int size = sizes.fitting(previous.size(), wanted);
    int added = size - previous.size();
    if (added == 0) {
      return Optional.empty();
    }
    List<Integer> members = new ArrayList<>(previous.subList(0, Math.min(size, previous.size())));
    if (added > 0) {
      try {
        members.addAll(
            ids(processManager.spawn(List.of(new SpawnOrder(List.of(), added, Map.of()))), added));
      } catch (MpiException e) {
        refuse(size, String.valueOf(e.getMessage()));
        return Optional.empty();
      }
    }
    ResizeOffer latest = shared.latest;
    ResizeOffer offer =
        new ResizeOffer(latest != null ? latest.serial() + 1 : 1, previous, members);
    shared.latest = offer;
    members.stream().skip(previous.size()).forEach(id -> shared.admission(id).complete(offer));
    return Optional.of(offer);
  }

  @Override
  public boolean accept(int serial) {
    return true;
  }

  /** The newcomers leave by themselves. */
  @Override
  public void abandon(int serial, String reason) {
    refuse(Objects.requireNonNull(shared.latest).members().size(), reason);
  }

  @Override
  public void resized(int serial) {
    shared.done = shared.latest;
  }

  @Override
  public boolean isNewcomer() {
    return job.firstRank() > 0 && processManager.parent().isEmpty();
  }

  @Override
  public ResizeOffer awaitAdmission() {
    try {
      return shared.admission(job.rank()).get();
    } catch (InterruptedException | ExecutionException e) {
      Thread.currentThread().interrupt();
      throw new MpiException(Kind.ABORTED, "the job ended before this rank could join it", e);
    }
  }

  @Override
  public boolean stopRequested() {
    return false;
  }

  @Override
  public void stopped() {
    throw new IllegalStateException("no stop was requested");
  }

  private void refuse(int size, String reason) {
    job.notice("cannot resize to " + size + ": " + reason);
  }

  private static List<Integer> ids(int first, int count) {
    return IntStream.range(first, first + count).boxed().toList();
  }
}
