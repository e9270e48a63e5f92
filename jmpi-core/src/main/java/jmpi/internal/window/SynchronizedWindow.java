package jmpi.internal.window;

import static jmpi.PointToPoint.NO_RANK;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.closing.Unclosed;
import jmpi.internal.closing.Unwinding;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Operation;
import jmpi.internal.kernel.Receive;
import jmpi.internal.messaging.Scope;
import jmpi.internal.window.Layout.Flavor;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link jmpi.Window}; here, how epochs begin and end. */
public final class SynchronizedWindow extends Accesses implements ClosingWindow, Unclosed.Handle {
  /** Ranks that close at about the same time are done before it pays to look at the stack. */
  private static final long BRIEF_WAIT_NANOS = 1_000_000;

  private final Communicator ranks;
  private final Regions regions = new Regions();
  private final Server server;
  private final Unclosed unclosed;

  /** Between {@link #post} and its end, the word from each origin that it has completed. */
  private @Nullable List<Receive> completions;

  /**
   * Starts to serve.
   *
   * @param ranks a communicator that nothing else uses, whose scope this is
   * @param whenAllClosed runs on rank 0 first
   * @param release runs on this rank, when nothing uses its memory any more
   */
  SynchronizedWindow(
      Communicator ranks, Scope scope, Layout layout, Runnable whenAllClosed, Runnable release) {
    super(scope, layout);
    this.ranks = ranks;
    unclosed = Unclosed.of(scope.endpoint().job());
    View own = layout.nearby().get(scope.rank());
    if (own != null) {
      regions.add(own);
    }
    server = new Server(scope, post, regions, whenAllClosed, release);
    owning("create a window", server::start);
  }

  @Override
  public MemorySegment memory() {
    require("memory", layout.flavor() == Flavor.ALLOCATED || layout.flavor() == Flavor.SHARED);
    return layout.segment(scope.rank());
  }

  @Override
  public MemorySegment sharedMemory(int rank) {
    require("sharedMemory", layout.flavor() == Flavor.SHARED);
    checkRank("see the memory of", rank);
    return layout.segment(rank);
  }

  @Override
  public long attach(Data memory) {
    require("attach", layout.flavor() == Flavor.DYNAMIC);
    View view = Windows.exposable(scope, memory);
    long[] address = {0};
    owning("attach", () -> address[0] = regions.add(view));
    return address[0];
  }

  @Override
  public void detach(long displacement) {
    require("detach", layout.flavor() == Flavor.DYNAMIC);
    owning(
        "detach",
        () -> {
          if (!regions.remove(displacement)) {
            throw scope.error(Kind.ARGUMENT, "no memory was attached at " + displacement);
          }
        });
  }

  @Override
  public void fence() {
    owning("fence", () -> finishFenced("fence"));
    ranks.barrier();
    owning("fence", origin::report);
  }

  @Override
  public void post(int... origins) {
    checkGroup("post for", origins);
    owning(
        "post",
        () -> {
          checkNotPosted("post again");
          completions = signalsFrom(origins, Post.COMPLETED);
          signal(origins, Post.POSTED);
        });
  }

  @Override
  public void start(int... targets) {
    checkGroup("start with", targets);
    owning(
        "start",
        () -> {
          epochs.start(targets);
          awaitEach(signalsFrom(targets, Post.POSTED));
        });
  }

  @Override
  public void complete() {
    owning(
        "complete",
        () -> {
          int[] targets = epochs.complete();
          finishAll();
          signal(targets, Post.COMPLETED);
          origin.report();
        });
  }

  @Override
  public void awaitOrigins() {
    owning(
        "await origins",
        () -> {
          awaitEach(postedFor());
          completions = null;
        });
  }

  @Override
  public boolean testOrigins() {
    boolean[] done = {false};
    owning("test origins", () -> done[0] = postedFor().stream().allMatch(engine::test));
    if (done[0]) {
      awaitOrigins();
    }
    return done[0];
  }

  @Override
  public void lock(Lock lock, int target) {
    toward(
        "lock",
        target,
        () -> {
          epochs.lock(target);
          origin.lock(target, lock == Lock.EXCLUSIVE);
        });
  }

  @Override
  public void unlock(int target) {
    toward(
        "unlock",
        target,
        () -> {
          epochs.unlock(target);
          origin.startUnlock(target);
          settle(target);
        });
  }

  /** One after the other: two ranks that asked all at once could each block a writer for ever. */
  @Override
  public void lockAll() {
    owning(
        "lockAll",
        () -> {
          epochs.lockAll();
          for (int target = 0; target < scope.size(); target++) {
            origin.lock(target, false);
          }
        });
  }

  @Override
  public void unlockAll() {
    owning(
        "unlockAll",
        () -> {
          Arrays.stream(epochs.unlockAll()).forEach(origin::startUnlock);
          finishAll();
          origin.report();
        });
  }

  @Override
  public void flush(int target) {
    toward(
        "flush",
        target,
        () -> {
          epochs.requireLock("flush", target);
          origin.startFlush(target);
          settle(target);
        });
  }

  @Override
  public void flushAll() {
    owning(
        "flushAll",
        () -> {
          epochs.requireAnyLock("flushAll");
          finishAll();
          origin.report();
        });
  }

  @Override
  public void flushLocal(int target) {
    toward(
        "flush",
        target,
        () -> {
          epochs.requireLock("flush", target);
          settle(target);
        });
  }

  @Override
  public void flushLocalAll() {
    owning(
        "flushLocalAll",
        () -> {
          epochs.requireAnyLock("flushLocalAll");
          origin.awaitAll();
          origin.report();
        });
  }

  @Override
  public void sync() {
    owning("sync", this::keepUp);
  }

  @Override
  public void closeCollectively() {
    owning(
        "close",
        () -> {
          finishFenced("close");
          startLeaving("");
        });
    awaitOthers();
  }

  @Override
  public void close() {
    if (leave("")) {
      awaitOthersUnlessThrowing();
    }
  }

  @Override
  public void closeAlone() {
    leave("");
  }

  @Override
  public boolean leave(String problem) {
    try {
      owning("close", () -> startLeaving(problem));
      engine.hurry();
      return true;
    } catch (MpiException e) {
      // The window or the library is closed already, a member is lost, or the job has failed.
      closed = true;
      unclosed.remove(this);
      return false;
    }
  }

  @Override
  public void awaitOthers() {
    engine.enter();
    try {
      engine.await(server.stopped());
      scope.check(server.stopped());
      origin.report();
    } finally {
      engine.leave();
    }
  }

  /**
   * A rank that has thrown must not wait: the others may be waiting for it, or compute for hours.
   */
  @Override
  public void awaitOthersUnlessThrowing() {
    if (stopsSoon() || !Unwinding.isUnderWay()) {
      awaitOthers();
    }
  }

  /** Has {@code Mpi.close} close this window if the program does not, since peers wait for that. */
  SynchronizedWindow closedWithTheLibrary() {
    unclosed.add(this);
    return this;
  }

  private boolean stopsSoon() {
    long start = System.nanoTime();
    boolean stopped = false;
    while (!stopped && System.nanoTime() - start < BRIEF_WAIT_NANOS) {
      engine.enter();
      try {
        stopped = engine.test(server.stopped());
      } finally {
        engine.leave();
      }
    }
    return stopped;
  }

  private void startLeaving(String problem) {
    closed = true;
    unclosed.remove(this);
    Arrays.stream(epochs.abandon()).forEach(origin::startUnlock);
    origin.leave(problem);
  }

  private void toward(String call, int target, Runnable action) {
    if (target != NO_RANK) {
      checkRank(call, target);
      owning(call, action);
    }
  }

  private void settle(int target) {
    origin.await(target);
    keepUp();
    origin.report();
  }

  private void finishAll() {
    origin.startFlushAll();
    origin.awaitAll();
    keepUp();
  }

  private void finishFenced(String call) {
    checkNotPosted(call);
    epochs.fence(call);
    finishAll();
  }

  /** A loop of direct accesses and flushes never waits, yet must serve and see other ranks'. */
  private void keepUp() {
    engine.test(new Operation());
    VarHandle.fullFence();
  }

  private List<Receive> signalsFrom(int[] group, int tag) {
    return Arrays.stream(group)
        .<Receive>mapToObj(rank -> post.receive(rank, tag, View.EMPTY, 0))
        .toList();
  }

  private void signal(int[] group, int tag) {
    Arrays.stream(group).forEach(rank -> post.send(rank, tag, View.EMPTY));
  }

  private void awaitEach(List<Receive> signals) {
    signals.forEach(engine::await);
    signals.forEach(scope::check);
  }

  private List<Receive> postedFor() {
    if (completions == null) {
      throw scope.error(Kind.STATE, "cannot wait for origins without post");
    }
    return completions;
  }

  private void checkNotPosted(String call) {
    if (completions != null) {
      throw scope.error(Kind.STATE, "cannot " + call + ": the origins of post were not awaited");
    }
  }

  private void checkGroup(String call, int[] group) {
    Arrays.stream(group).forEach(rank -> checkRank(call, rank));
    if (Arrays.stream(group).distinct().count() < group.length) {
      throw scope.error(Kind.RANK, "cannot " + call + " a rank twice: " + Arrays.toString(group));
    }
  }

  private void require(String call, boolean suitsFlavor) {
    checkOpen("call " + call);
    if (!suitsFlavor) {
      throw scope.error(Kind.STATE, "a window of the kind " + layout.flavor() + " has no " + call);
    }
  }
}
