package jmpi.internal.bootstrap;

import java.util.Optional;
import jmpi.internal.control.ResizeOffer;
import org.jspecify.annotations.Nullable;

/**
 * How a malleable rank and jmpirun agree on a new size, or on a stop.
 *
 * <p>jmpirun makes an offer once any new ranks are up and waiting. One rank accepts it at a safe
 * point, all move their data, and each rank of the new size says that it has resized. The ranks
 * that are left out just close.
 */
public interface ResizeControl {
  /**
   * Says that the job has safe points, and so may be resized. Every rank calls it before the other
   * methods. A number that is 0 sets no rule.
   *
   * @param checkpoints whether SIGTERM should from now on ask for a stop, and not end the rank
   */
  void declare(int min, int max, int preferred, int factor, boolean checkpoints);

  /** Says that no more safe points will come, so that offers end and SIGTERM ends the job again. */
  void retire();

  /** The size that jmpirun would like the job to take, if any. One volatile read. */
  @Nullable ResizeOffer offer();

  /**
   * Asks for the allowed size that is nearest to this one, and waits for its offer.
   *
   * @return empty if the size stays; the user has then been told why, unless none other was meant
   */
  Optional<ResizeOffer> request(int size);

  /** Takes an offer for the whole job, unless it has been withdrawn. One rank calls it. */
  boolean accept(int serial);

  /**
   * Goes back to the old size after an accept, before any rank has resized, and tells the user why.
   * One rank calls it.
   */
  void abandon(int serial, String reason);

  /** Says that this rank, one of the new size, needs nothing more from those that leave. */
  void resized(int serial);

  /** Whether this rank was started for a grow. */
  boolean isNewcomer();

  /** Says that this newcomer is ready, and waits until its offer is accepted. */
  ResizeOffer awaitAdmission();

  /** Whether some process of the job has had SIGTERM. One volatile read. */
  boolean stopRequested();

  /** Says that the checkpoint is whole, and waits for the end of the job. Never returns. */
  void stopped();
}
