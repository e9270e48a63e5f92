package jmpi.internal.check;

import jmpi.internal.observe.CallSite;
import jmpi.internal.observe.UserCall;
import org.jspecify.annotations.Nullable;

/**
 * Where a call was made. Most sites are never asked for, so that of a call under way is read from
 * its thread, and a stack is kept only for one that is needed after its call has returned.
 */
final class Site {
  private final Thread thread = Thread.currentThread();
  private @Nullable Throwable kept;

  /** The site of this thread's call; for a start, that of the call which set up the request. */
  static Site of(UserCall call) {
    if (!(call.subject instanceof UserCall.Setup setup)) {
      return new Site();
    }
    if (setup.observersNote == null) {
      setup.observersNote = new Site().keep();
    }
    return (Site) setup.observersNote;
  }

  /** Makes the site outlive its call, whose thread this must be. */
  Site keep() {
    if (kept == null) {
      kept = new Throwable();
    }
    return this;
  }

  CallSite read() {
    return CallSite.of(kept == null ? thread.getStackTrace() : kept.getStackTrace());
  }

  /** Such as "send of 3 x int to rank 1 with tag 0 on world, at Ring.main(Ring.java:12)". */
  String describe(String arguments) {
    CallSite site = read();
    return site.call() + arguments + Findings.AT + site.place();
  }
}
