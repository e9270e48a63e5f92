package jmpi.internal.schedule.simulation;

import java.util.Comparator;
import java.util.List;
import jmpi.internal.schedule.Step;
import jmpi.internal.schedule.simulation.Playback.Transfer;

/** Follows each rank's time through a playback, after the LogGP model. */
final class Clocks implements Playback.Listener {
  private final CostModel costs;
  private final double[] times;

  Clocks(CostModel costs, double[] starts) {
    this.costs = costs;
    times = starts.clone();
  }

  double[] times() {
    return times;
  }

  @Override
  public boolean isEager(long bytes) {
    return costs.isEager(bytes);
  }

  @Override
  public void started(Transfer transfer) {
    transfer.time = times[transfer.rank];
    if (transfer.isSend()) {
      times[transfer.rank] += costs.senderBusy(transfer.rank, transfer.peer, transfer.span.bytes());
    }
  }

  @Override
  public void matched(Transfer send, Transfer receive) {
    long bytes = send.span.bytes();
    double departure = isEager(bytes) ? send.time : Math.max(send.time, receive.time);
    receive.time = departure + costs.message(send.rank, receive.rank, bytes);
    if (!isEager(bytes)) {
      send.time = receive.time;
    }
  }

  @Override
  public void completed(int rank, List<Transfer> transfers) {
    transfers.sort(Comparator.comparingDouble(transfer -> transfer.time));
    double sendsEnd = 0;
    for (Transfer transfer : transfers) {
      long bytes = transfer.span.bytes();
      if (transfer.isSend()) {
        sendsEnd = Math.max(sendsEnd, transfer.time);
      } else {
        double free = times[rank] + costs.receiverBusy(transfer.peer, rank, bytes);
        double combining = transfer.step instanceof Step.ReceiveReduce ? costs.reduce(bytes) : 0;
        times[rank] = Math.max(free, transfer.time) + combining;
      }
    }
    times[rank] = Math.max(times[rank], sendsEnd);
  }

  @Override
  public void copied(int rank, Step.Copy step) {
    times[rank] += costs.copy(step.into().bytes());
  }

  @Override
  public void reduced(int rank, Step.Reduce step) {
    times[rank] += costs.reduce(step.into().bytes());
  }
}
