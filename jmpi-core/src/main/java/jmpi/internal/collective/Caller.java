package jmpi.internal.collective;

import jmpi.Data;
import jmpi.Op;
import org.jspecify.annotations.Nullable;

/** What the classes that spell out the collectives share: naming a call's arguments. */
abstract class Caller {
  final Dispatcher dispatcher;

  Caller(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  /** The caller must release them. */
  final CollectiveArguments claim(Collective kind, Data in, Data out, @Nullable Op op, int root) {
    return dispatcher.arguments.claim(dispatcher.among, kind, in, out, op, root);
  }

  final CollectiveArguments claimAllToAll(Data[] in, Data[] out) {
    JoinedBlocks to = JoinedBlocks.of(out);
    JoinedBlocks from = to.asInput(in);
    return claim(Collective.ALL_TO_ALL_VARYING, from.data, to.data, null, 0)
        .inBlocks(from.counts, from.offsets)
        .outBlocks(to.counts, to.offsets);
  }

  final void run(CollectiveArguments call) {
    try {
      dispatcher.run(call);
    } finally {
      call.release();
    }
  }
}
