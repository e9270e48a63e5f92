package jmpi.internal.bench.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import jmpi.internal.schedule.HostLayout;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.algorithm.Planner;
import jmpi.internal.schedule.simulation.Simulator;
import jmpi.internal.text.Text;

/**
 * What can be predicted. Names and sizes mean what they do in micro, and reductions add doubles.
 */
enum Operation {
  PINGPONG(false),
  EXCHANGE(true),
  FANOUT(false),
  FANIN(false),
  BARRIER(true),
  BROADCAST(false),
  REDUCE(false),
  ALLREDUCE(true),
  REDUCESCATTER(true),
  SCAN(false),
  EXSCAN(false),
  GATHER(false),
  SCATTER(false),
  ALLGATHER(true),
  ALLTOALL(true);

  private static final Reduction DOUBLES = Reduction.ofElements(Double.BYTES);

  private final boolean twoWay;

  Operation(boolean twoWay) {
    this.twoWay = twoWay;
  }

  static Optional<Operation> named(String name) {
    return Arrays.stream(values()).filter(each -> each.name().equalsIgnoreCase(name)).findAny();
  }

  static String names() {
    return Text.lower(Text.list(List.of(values())));
  }

  /** The most ranks to simulate: some schedules together grow with the square of the ranks. */
  int mostRanks() {
    return switch (this) {
      case PINGPONG, EXCHANGE, FANOUT, FANIN, BARRIER, SCAN, EXSCAN -> 65_536;
      default -> 2048;
    };
  }

  /** Plays the schedules that the library would run, from a common start to the last rank's end. */
  double simulated(Machine machine, HostLayout layout, long bytes) {
    List<Schedule> schedules =
        Planner.forAllRanks(layout, planner -> plan(planner, layout.size(), bytes));
    return Simulator.predict(schedules, machine.costs(layout, twoWay)) * 1e-6;
  }

  private Schedule plan(Planner planner, int ranks, long bytes) {
    long doubles = Math.ceilDiv(bytes, Double.BYTES) * Double.BYTES;
    return switch (this) {
      case PINGPONG, EXCHANGE, FANOUT, FANIN -> messages(planner.rank(), ranks, Math.max(bytes, 1));
      case BARRIER -> planner.barrier();
      case BROADCAST -> planner.broadcast(bytes, 0);
      case REDUCE -> planner.reduce(doubles, DOUBLES, 0, false);
      case ALLREDUCE -> planner.allReduce(doubles, DOUBLES, false);
      case REDUCESCATTER ->
          planner.reduceScatter(
              LongStream.generate(() -> doubles).limit(ranks).toArray(), DOUBLES, false);
      case SCAN -> planner.scan(doubles, DOUBLES, false);
      case EXSCAN -> planner.exclusiveScan(doubles, DOUBLES, false);
      case GATHER -> planner.gather(bytes, 0, false);
      case SCATTER -> planner.scatter(bytes, 0, false);
      case ALLGATHER -> planner.allGather(bytes, false);
      case ALLTOALL -> planner.allToAll(bytes, false);
    };
  }

  private Schedule messages(int rank, int ranks, long bytes) {
    ScheduleBuilder plan = new ScheduleBuilder();
    if (this == EXCHANGE) {
      // As in sendReceive, the receive comes first, so a rendezvous does not wait for a busy
      // sender.
      plan.receive((rank + ranks - 1) % ranks, Span.output(bytes));
      plan.send((rank + 1) % ranks, Span.input(bytes));
      return plan.build();
    }
    // Rank 0 meets each of its partners, which meet only rank 0.
    int partners = this == PINGPONG ? 1 : ranks - 1;
    int peers = rank == 0 ? partners : rank <= partners ? 1 : 0;
    for (int i = 0; i < peers; i++) {
      int peer = rank == 0 ? i + 1 : 0;
      if ((rank == 0) == (this == FANIN)) {
        plan.receive(peer, new Span(Span.OUTPUT, i * bytes, bytes));
      } else {
        plan.send(peer, Span.input(bytes));
      }
    }
    return plan.build();
  }
}
