package jmpi.internal.collective;

import jmpi.MpiException.Kind;
import jmpi.internal.messaging.Scope;
import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.HostLayout;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.algorithm.Planner;

/** The collectives of an ordinary communicator. */
final class GroupPlanning implements Planning {
  private final Scope scope;
  private final int rank;
  private final int size;
  private final Planner planner;

  GroupPlanning(Scope scope) {
    this.scope = scope;
    rank = scope.rank();
    size = scope.size();
    planner = new Planner(rank, layoutOf(scope));
  }

  @Override
  public int peer(int ofRank) {
    return scope.peer(ofRank);
  }

  @Override
  public Schedule plan(Call call, Reduction traits) {
    int root = call.rootAmong(size);
    boolean inPlace = call.inPlace();
    return switch (call.kind()) {
      case BARRIER -> planner.barrier();
      case BROADCAST -> planner.broadcast(call.out().bytes, root);
      case REDUCE ->
          planner.reduce(
              rank == root ? call.vectorBytes() : call.in().bytes, traits, root, inPlace);
      case ALL_REDUCE -> planner.allReduce(call.vectorBytes(), traits, inPlace);
      case SCAN -> planner.scan(call.vectorBytes(), traits, inPlace);
      case EXCLUSIVE_SCAN ->
          planner.exclusiveScan(rank > 0 ? call.vectorBytes() : call.in().bytes, traits, inPlace);
      case REDUCE_SCATTER, REDUCE_SCATTER_VARYING ->
          planner.reduceScatter(call.scatteredBytes(rank, size), traits, inPlace);
      case GATHER ->
          planner.gather(blockBytes(call, call.in(), call.out(), rank == root), root, inPlace);
      case SCATTER ->
          planner.scatter(blockBytes(call, call.out(), call.in(), rank == root), root, inPlace);
      case ALL_GATHER -> planner.allGather(blockBytes(call, call.in(), call.out(), true), inPlace);
      case GATHER_VARYING -> {
        Blocks blocks = blocksAtRoot(call, call.out());
        yield planner.gatherVarying(mine(call, call.in(), blocks, rank == root), blocks, root);
      }
      case SCATTER_VARYING -> {
        Blocks blocks = blocksAtRoot(call, call.in());
        yield planner.scatterVarying(blocks, mine(call, call.out(), blocks, rank == root), root);
      }
      case ALL_GATHER_VARYING -> {
        Blocks blocks = call.varyingBlocks(call.out(), size);
        yield planner.allGatherVarying(mine(call, call.in(), blocks, true), blocks);
      }
      case ALL_TO_ALL -> {
        call.requireBytes(call.out(), call.in().bytes);
        yield planner.allToAll(call.blockBytes(call.in(), size), inPlace);
      }
      case ALL_TO_ALL_VARYING -> allToAllVarying(call);
    };
  }

  private Schedule allToAllVarying(Call call) {
    Blocks out = call.varyingBlocks(call.out(), size);
    if (call.inPlace() && call.in().namesOtherBlocksThan(call.out())) {
      throw call.error(
          Kind.ARGUMENT,
          "in place, a block is sent from where its answer goes; to send from elsewhere in the same"
              + " memory, pass two views");
    }
    Blocks in = call.inPlace() ? out : call.varyingBlocks(call.in(), size);
    if (in.get(rank).bytes() != out.get(rank).bytes()) {
      throw call.error(
          Kind.BUFFER,
          "this rank sends itself %d bytes, but expects %d"
              .formatted(in.get(rank).bytes(), out.get(rank).bytes()));
    }
    return planner.allToAllVarying(in, out, call.inPlace());
  }

  /** For a call with one block on one side, and on the other a block for each rank. */
  private long blockBytes(Call call, Operand one, Operand all, boolean usesAll) {
    if (call.inPlace()) {
      return call.blockBytes(all, size);
    }
    if (usesAll) {
      call.requireBytes(all, one.bytes * size);
    }
    return one.bytes;
  }

  private Blocks blocksAtRoot(Call call, Operand all) {
    return rank == call.root() || call.inPlace()
        ? call.varyingBlocks(all, size)
        : Blocks.equal(Span.SCRATCH, 0);
  }

  /** This rank's own block of a varying gather or scatter. */
  private Span mine(Call call, Operand one, Blocks blocks, boolean usesAll) {
    if (call.inPlace()) {
      return blocks.get(rank);
    }
    if (usesAll) {
      call.requireBytes(one, blocks.get(rank).bytes());
    }
    return call.all(one);
  }

  private static HostLayout layoutOf(Scope scope) {
    int[] hosts = new int[scope.size()];
    for (int i = 0; i < hosts.length; i++) {
      hosts[i] = scope.host(i);
    }
    return new HostLayout(hosts, scope.isAnyHostOversubscribed());
  }
}
