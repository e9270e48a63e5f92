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
import jmpi.internal.bootstrap.Offer;
import jmpi.internal.bootstrap.Sizes;
import jmpi.internal.bootstrap.Steering;
import jmpi.internal.bootstrap.Switchboard;
import org.jspecify.annotations.Nullable;

/**
 * Resizes a job of {@link jmpi.Mpi#run}, so that a unit test can take a program through the sizes
 * that it asks for. Nothing outside the program makes offers or stops it.
 */
final class ThreadSteering implements Steering {
  /** What the job's ranks have in common. */
  private static final class Shared {
    final Map<Integer, CompletableFuture<Offer>> admissions = new ConcurrentHashMap<>();
    volatile @Nullable Offer latest;
    volatile @Nullable Offer done;

    CompletableFuture<Offer> admission(int rank) {
      return admissions.computeIfAbsent(rank, _ -> new CompletableFuture<>());
    }
  }

  private final Job job;
  private final Switchboard switchboard;
  private final Shared shared;
  private Sizes sizes = Sizes.of(0, 0, 0, 0);

  private ThreadSteering(Job job, Switchboard switchboard) {
    this.job = job;
    this.switchboard = switchboard;
    shared = job.sharedInJvm(Shared.class, Shared::new);
  }

  /** The launcher's steering or else this one. */
  static Steering of(Job job) {
    return job.steering().orElseGet(() -> new ThreadSteering(job, job.switchboard().orElseThrow()));
  }

  @Override
  public void declare(int min, int max, int preferred, int factor, boolean checkpoints) {
    sizes = Sizes.of(min, max, preferred, factor);
  }

  @Override
  public void retire() {}

  @Override
  public @Nullable Offer offer() {
    return null;
  }

  @Override
  public Optional<Offer> request(int wanted) {
    Offer done = shared.done;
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
            ids(
                switchboard.spawn(List.of(new Switchboard.Order(List.of(), added, Map.of()))),
                added));
      } catch (MpiException e) {
        refuse(size, String.valueOf(e.getMessage()));
        return Optional.empty();
      }
    }
    Offer latest = shared.latest;
    Offer offer = new Offer(latest != null ? latest.serial() + 1 : 1, previous, members);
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
    return job.firstRank() > 0 && switchboard.parent().isEmpty();
  }

  @Override
  public Offer awaitAdmission() {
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
