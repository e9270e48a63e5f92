package jmpi.launcher.lifecycle;

import java.util.List;
import java.util.Optional;
import jmpi.internal.control.Program;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.spi.Host;

/**
 * A request that a job be resized. It ends in one call of {@link #fulfilled} or {@link #refused}.
 */
interface ResizeRequest {
  /** Why a job of this size cannot fulfil it, whatever its hosts. */
  default Optional<String> objection(int size, SizeRules sizes) {
    return Optional.empty();
  }

  /** What would fulfil it, given the host of each rank. */
  PlacementOrder order(List<Host> hosts, SizeRules sizes, Program program);

  default void placed(NewRanks placed) {}

  /** Whether a rank waits for the offer, so that a later request has to queue behind it. */
  default boolean holdsUpTheJob() {
    return false;
  }

  default void offered(ResizeOffer offer) {}

  /** The job has resized, or if the offer's lists are equal had no need to. */
  void fulfilled(ResizeOffer change);

  /** The job keeps its ranks. */
  void refused(String reason);
}
