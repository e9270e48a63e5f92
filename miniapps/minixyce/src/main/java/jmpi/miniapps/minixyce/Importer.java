package jmpi.miniapps.minixyce;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.PersistentRequest;

/**
 * Fetches a fixed list of a distributed vector's elements again and again, with one message from
 * each rank that has some of them.
 */
final class Importer {
  /** Every rank starts its imports in the same order, and messages keep theirs: one tag does. */
  private static final int TAG = 0;

  /** The elements, in the order of their addresses in the constructor's list. */
  final double[] values;

  /** For each wanted element, its place among those that arrive, which are grouped by rank. */
  private final int[] places;

  private final int[] askedOfMe;
  private final double[] outgoing;
  private final double[] incoming;
  private final PersistentRequest[] requests;

  /** Collective. */
  Importer(Communicator world, long[] addresses) {
    int ranks = world.size();
    long[] wantedCounts = new long[ranks];
    for (long address : addresses) {
      wantedCounts[Address.rank(address)]++;
    }
    long[] askedCounts = new long[ranks];
    world.allToAll(Data.of(wantedCounts), Data.of(askedCounts));
    long[] wantedStarts = starts(wantedCounts);
    long[] askedStarts = starts(askedCounts);

    places = new int[addresses.length];
    int[] wanted = new int[addresses.length];
    long[] next = wantedStarts.clone();
    for (int n = 0; n < addresses.length; n++) {
      places[n] = (int) next[Address.rank(addresses[n])]++;
      wanted[places[n]] = Address.index(addresses[n]);
    }
    askedOfMe = new int[Math.toIntExact(Arrays.stream(askedCounts).sum())];
    world.allToAllVarying(
        Data.of(wanted), wantedCounts, wantedStarts, Data.of(askedOfMe), askedCounts, askedStarts);

    values = new double[addresses.length];
    incoming = new double[addresses.length];
    outgoing = new double[askedOfMe.length];
    List<PersistentRequest> prepared = new ArrayList<>();
    for (int peer = 0; peer < ranks; peer++) {
      if (wantedCounts[peer] > 0) {
        Data part = Data.of(incoming).slice(wantedStarts[peer], wantedCounts[peer]);
        prepared.addFirst(world.prepareReceive(part, peer, TAG));
      }
      if (askedCounts[peer] > 0) {
        Data part = Data.of(outgoing).slice(askedStarts[peer], askedCounts[peer]);
        prepared.addLast(world.prepareSend(part, peer, TAG));
      }
    }
    requests = prepared.toArray(PersistentRequest[]::new);
  }

  private static long[] starts(long[] counts) {
    long[] starts = new long[counts.length];
    for (int n = 1; n < counts.length; n++) {
      starts[n] = starts[n - 1] + counts[n - 1];
    }
    return starts;
  }

  /** Sends what others want of this rank's part of a vector. */
  void start(double[] mine) {
    for (int n = 0; n < askedOfMe.length; n++) {
      outgoing[n] = mine[askedOfMe[n]];
    }
    PersistentRequest.startAll(requests);
  }

  /** Fills {@link #values}. */
  void finish() {
    for (PersistentRequest request : requests) {
      request.await();
    }
    for (int n = 0; n < places.length; n++) {
      values[n] = incoming[places[n]];
    }
  }
}
