package jmpi.internal.malleable;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Malleable.Outcome;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.internal.bootstrap.ResizeControl;
import jmpi.internal.comm.Regroup;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.state.Move;
import jmpi.internal.state.Registry;
import org.jspecify.annotations.Nullable;

/**
 * One change of a job's ranks. The old ranks keep their state until all of them know that the new
 * ones have theirs, so a newcomer that is lost on the way, or a rank without room, costs nothing.
 */
final class Resize {
  private static final int GO_ON = 0;

  /** {@code ranks} are the old ones unless the outcome is {@code RESIZED}. */
  record Result(Outcome outcome, Membership ranks) {}

  private final Membership old;
  private final ResizeControl resizeControl;
  private final Registry state;
  private final Progress progress;

  /** The old ranks and then the newcomers. */
  private @Nullable Communicator both;

  private @Nullable Membership next;
  private String failure = "another rank could not take part";

  Resize(Membership old, ResizeControl resizeControl, Registry state, Progress progress) {
    this.old = old;
    this.resizeControl = resizeControl;
    this.state = state;
    this.progress = progress;
  }

  /** Collective among the old ranks: goes to the size wanted, or with 0 to the one on offer. */
  Result lead(int wanted) {
    Communicator own = old.own();
    int[] told = own.allGatherVarying(own.rank() == 0 ? takeOffer(wanted) : new int[0]);
    if (told.length == 0) {
      return new Result(Outcome.UNCHANGED, old);
    }
    int serial = told[0];
    int[] members = Arrays.copyOfRange(told, 1, told.length);
    int[] present = Regroup.peers(own);
    int[] newcomers = IntStream.of(members).filter(id -> indexOf(id, present) < 0).toArray();
    state.pack(members.length);
    boolean moved = false;
    try {
      both = newcomers.length > 0 ? Regroup.grow(own, newcomers) : own.duplicate();
      moved = move(both, own.size(), members);
    } catch (MpiException e) {
      giveUp(e);
    }
    if (!own.allReduce(moved, Op.LOGICAL_AND)) {
      return abandon(serial);
    }
    Communicator all = Objects.requireNonNull(both);
    for (int rank = own.size(); own.rank() == 0 && rank < all.size(); rank++) {
      all.send(Data.empty(), rank, GO_ON);
    }
    return complete(all, serial);
  }

  /** The newcomers' side of {@link #lead}. */
  Result join() {
    ResizeOffer offer = resizeControl.awaitAdmission();
    try {
      both = Regroup.join(old.own(), offer.previous().getFirst());
      if (!move(both, offer.previous().size(), members(offer).toArray())) {
        return new Result(Outcome.LEAVE, old);
      }
      both.receive(Data.empty(), 0, GO_ON);
    } catch (MpiException e) {
      // The old ranks tell the user.
      giveUp(e);
      return new Result(Outcome.LEAVE, old);
    }
    return complete(both, offer.serial());
  }

  /** The offer's serial and then its members, or nothing if the size stays. */
  private int[] takeOffer(int wanted) {
    ResizeOffer offer =
        wanted > 0 ? resizeControl.request(wanted).orElse(null) : resizeControl.offer();
    if (offer == null || !resizeControl.accept(offer.serial())) {
      return new int[0];
    }
    return IntStream.concat(IntStream.of(offer.serial()), members(offer)).toArray();
  }

  private static IntStream members(ResizeOffer offer) {
    return offer.members().stream().mapToInt(Integer::intValue);
  }

  /** Gives false on all ranks if one of them cannot take its part. */
  private boolean move(Communicator all, int oldSize, int[] members) {
    int[] newRanks = IntStream.of(Regroup.peers(all)).map(id -> indexOf(id, members)).toArray();
    int newRank = newRanks[all.rank()];
    try {
      state.prepare(all, newRank, members.length);
    } catch (MpiException e) {
      if (e.kind() != Kind.ARGUMENT && e.kind() != Kind.BUFFER) {
        throw e;
      }
      // All ranks know of it, and revoking might hide the reason from rank 0.
      failure = String.valueOf(e.getMessage());
      return false;
    }
    progress.safePoints = all.broadcast(progress.safePoints, 0);
    progress.resizes = all.broadcast(progress.resizes, 0);
    state.move(new Move(all, oldSize, newRanks));
    if (newRank >= 0) {
      Communicator own = Regroup.among(all, members);
      next = new Membership(own.duplicate(), own);
    }
    // Only now is it known that every newcomer has all of its state.
    all.barrier();
    return true;
  }

  /** Wakes the ranks that still wait for this one. */
  private void giveUp(MpiException cause) {
    failure = String.valueOf(cause.getMessage());
    if (both != null) {
      both.revoke();
    }
  }

  private Result abandon(int serial) {
    state.discard();
    if (old.own().rank() == 0) {
      resizeControl.abandon(serial, failure);
    }
    return new Result(Outcome.UNCHANGED, old);
  }

  private Result complete(Communicator all, int serial) {
    all.close();
    if (next == null) {
      state.discard();
      return new Result(Outcome.LEAVE, old);
    }
    progress.resizes++;
    state.commit(next.own());
    resizeControl.resized(serial);
    return new Result(Outcome.RESIZED, next);
  }

  private static int indexOf(int id, int[] ids) {
    for (int index = 0; index < ids.length; index++) {
      if (ids[index] == id) {
        return index;
      }
    }
    return -1;
  }
}
