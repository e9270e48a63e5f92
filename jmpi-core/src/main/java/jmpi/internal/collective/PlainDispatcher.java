package jmpi.internal.collective;

import jmpi.PersistentRequest;
import jmpi.Request;
import jmpi.internal.collective.CollectiveArguments.Among;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Engine;
import jmpi.internal.messaging.Prepared;
import jmpi.internal.messaging.Scope;
import jmpi.internal.messaging.Staging;
import org.jspecify.annotations.Nullable;

/**
 * Executions are cached by their arguments' shapes, so a repeated call is neither checked nor
 * planned again, and allocates nothing.
 */
final class PlainDispatcher extends Dispatcher {
  private static final int KINDS = Collective.values().length;
  private static final int CACHED_PER_KIND = 8;

  private final Scope scope;
  private final Engine engine;
  private final Planning planning;
  private final Tags tags;
  private final Scratch scratch = new Scratch();

  /** For each kind a row, with the latest first. The engine's lock guards it. */
  private final @Nullable Execution[] cache = new Execution[KINDS * CACHED_PER_KIND];

  PlainDispatcher(Scope scope, Planning planning, Among among) {
    this(scope, planning, among, new CollectiveArguments(scope), new Tags());
  }

  private PlainDispatcher(
      Scope scope, Planning planning, Among among, CollectiveArguments arguments, Tags tags) {
    super(arguments, among);
    this.scope = scope;
    this.engine = scope.engine;
    this.planning = planning;
    this.tags = tags;
  }

  @Override
  public void run(CollectiveArguments call) {
    if (!scope.takesCollectives) {
      scope.checkCollective(call.kind.toString());
    }
    engine.enter();
    try {
      Execution execution = cached(call);
      if (call.in.isOrdinary && call.out.isOrdinary) {
        execution.runToEnd(call.in, call.out, tags);
      } else {
        runOnSegments(execution, call.in, call.out);
      }
    } catch (Error e) {
      // A run that stops halfway leaves its receives posted.
      engine.crash = e;
      throw e;
    } finally {
      engine.leave();
    }
  }

  @Override
  public Request start(CollectiveArguments call) {
    scope.checkCollective(call.kind.toString());
    engine.enter();
    try {
      Execution execution = cached(call);
      execution.checkMemory(call.in, call.out);
      return BackgroundRun.start(scope, execution, call.in, call.out, tags.next());
    } finally {
      engine.leave();
    }
  }

  @Override
  public PersistentRequest prepare(CollectiveArguments call) {
    String name = call.kind.toString();
    View in = call.in;
    View out = call.out;
    scope.checkCollective(name);
    Execution execution = plan(call);
    execution.checkMemory(in, out);
    int tag = tags.nextPersistent();
    return new Prepared(
        scope,
        () -> {
          execution.checkMemory(in, out);
          scope.checkCollective(name);
          engine.enter();
          try {
            return BackgroundRun.start(scope, execution, in, out, tag);
          } finally {
            engine.leave();
          }
        });
  }

  @Override
  public Dispatcher amongNeighbors(int[] sources, int[] destinations, boolean grid) {
    Planning neighbors = new NeighborPlanning(scope, sources, destinations, grid);
    return new PlainDispatcher(scope, neighbors, Among.NEIGHBORS, arguments, tags);
  }

  @SuppressWarnings("ReferenceEquality")
  private void runOnSegments(Execution execution, View in, View out) {
    execution.checkMemory(in, out);
    View output = Staging.whileBlocked(out);
    View target = execution.reachableOutput(output);
    execution.runToEnd(execution.reachableInput(Staging.whileBlocked(in)), target, tags);
    if (target != output) {
      execution.writeBack(target, out);
    }
  }

  @SuppressWarnings("EnumOrdinal") // An index into a table that never leaves this class.
  private Execution cached(CollectiveArguments call) {
    int first = call.kind.ordinal() * CACHED_PER_KIND;
    Execution latest = cache[first];
    return latest != null && latest.fits(call) ? latest : search(call, first);
  }

  private Execution search(CollectiveArguments call, int first) {
    Execution found = null;
    int slot = first;
    while (found == null && slot < first + CACHED_PER_KIND - 1) {
      Execution execution = cache[++slot];
      found = execution != null && execution.fits(call) ? execution : null;
    }
    Execution chosen = found != null ? found : plan(call);
    System.arraycopy(cache, first, cache, first + 1, slot - first);
    cache[first] = chosen;
    return chosen;
  }

  private Execution plan(CollectiveArguments call) {
    return new Execution(Call.of(scope, call), planning, scratch);
  }
}
