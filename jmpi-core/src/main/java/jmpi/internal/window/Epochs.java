package jmpi.internal.window;

import java.util.BitSet;
import jmpi.MpiException.Kind;
import jmpi.internal.messaging.Scope;

/**
 * Which targets a rank may access now, and by what right. It refuses calls that are out of turn.
 */
final class Epochs {
  private enum Access {
    NONE("no epoch is open"),
    /** After a fence, which may as well have been the last one. */
    FENCED("no access has followed the last fence"),
    FENCED_AND_USED("accesses are waiting for a fence"),
    STARTED("an epoch is open since start"),
    LOCKED("this rank holds a lock"),
    LOCKED_ALL("this rank holds the locks of lockAll");

    private final String description;

    Access(String description) {
      this.description = description;
    }
  }

  private final Scope scope;
  private final BitSet targets = new BitSet();
  private Access access = Access.NONE;

  Epochs(Scope scope) {
    this.scope = scope;
  }

  void access(String call, int target) {
    if (access == Access.FENCED || access == Access.FENCED_AND_USED) {
      access = Access.FENCED_AND_USED;
    } else if (!targets.get(target)) {
      throw scope.error(
          Kind.STATE,
          "cannot " + call + " rank " + target + ": no fence, start or lock has opened it");
    }
  }

  /** Checks that nothing but a fence's epoch is open. */
  void fence(String call) {
    require(call, isIdle() || access == Access.FENCED_AND_USED);
    access = Access.FENCED;
  }

  void start(int[] ranks) {
    require("start", isIdle());
    access = Access.STARTED;
    for (int rank : ranks) {
      targets.set(rank);
    }
  }

  /** Returns the targets of the epoch that it ends. */
  int[] complete() {
    require("complete without start", access == Access.STARTED);
    return end();
  }

  void lock(int target) {
    require("lock rank " + target, isIdle() || (access == Access.LOCKED && !targets.get(target)));
    access = Access.LOCKED;
    targets.set(target);
  }

  void unlock(int target) {
    requireLock("unlock", target);
    require("unlock one rank", access == Access.LOCKED);
    targets.clear(target);
    access = targets.isEmpty() ? Access.NONE : Access.LOCKED;
  }

  void lockAll() {
    require("lockAll", isIdle());
    access = Access.LOCKED_ALL;
    targets.set(0, scope.size());
  }

  /** Returns the ranks that were locked. */
  int[] unlockAll() {
    require("unlockAll without lockAll", access == Access.LOCKED_ALL);
    return end();
  }

  /** Ends whatever is open. Returns the ranks that were locked. */
  int[] abandon() {
    return isPassive() ? end() : new int[0];
  }

  void requireLock(String call, int target) {
    if (!isPassive() || !targets.get(target)) {
      throw scope.error(Kind.STATE, "cannot " + call + " rank " + target + ": it is not locked");
    }
  }

  void requireAnyLock(String call) {
    require(call + " without a lock", isPassive());
  }

  private boolean isIdle() {
    return access == Access.NONE || access == Access.FENCED;
  }

  private boolean isPassive() {
    return access == Access.LOCKED || access == Access.LOCKED_ALL;
  }

  private int[] end() {
    int[] ranks = targets.stream().toArray();
    targets.clear();
    access = Access.NONE;
    return ranks;
  }

  private void require(String call, boolean allowed) {
    if (!allowed) {
      throw scope.error(Kind.STATE, "cannot " + call + ": " + access.description);
    }
  }
}
