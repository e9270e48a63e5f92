package jmpi.tests.library;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32C;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Request;
import jmpi.SendMode;
import jmpi.Status;

/**
 * Random traffic for a number of seconds, from two threads a rank. Every round ends with all ranks
 * swapping the checksums of what they sent, in order, which must equal those of what arrived.
 */
public final class Soak {
  private static final int BURST = 12;
  private static final int LONGEST_BITS = 20;
  private static final List<SendMode> MODES = List.of(SendMode.values());

  private final Communicator ranks;
  private final SplittableRandom random;
  private final byte[] inbox = new byte[1 << LONGEST_BITS];
  private long messages;

  private Soak(Communicator ranks, int thread) {
    this.ranks = ranks;
    this.random = new SplittableRandom(ranks.rank() * 2L + thread);
  }

  public static void main(String[] args) throws Exception {
    long end = System.nanoTime() + (long) (Double.parseDouble(args[0]) * 1e9);
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      List<Future<Long>> threads = new ArrayList<>();
      ExecutorService pool = Executors.newCachedThreadPool();
      for (int thread = 0; thread < 2; thread++) {
        Soak soak = new Soak(world.duplicate(), thread);
        threads.add(pool.submit((Callable<Long>) () -> soak.runUntil(end)));
      }
      long total = world.allReduce(threads.get(0).get() + threads.get(1).get(), Op.SUM);
      pool.shutdown();
      if (world.rank() == 0) {
        System.out.println(total + " messages arrived intact");
      }
    }
  }

  private long runUntil(long end) {
    do {
      round();
    } while (ranks.allReduce(System.nanoTime() < end, Op.LOGICAL_AND));
    return messages;
  }

  private void round() {
    int size = ranks.size();
    long[] sent = new long[size];
    long[] counts = new long[size];
    List<Request> sends = new ArrayList<>();
    for (int i = 0; i < BURST; i++) {
      byte[] bytes = new byte[random.nextInt(1 << random.nextInt(LONGEST_BITS + 1))];
      random.nextBytes(bytes);
      int to = random.nextInt(size);
      int tag = random.nextInt(1000);
      sent[to] = fold(sent[to], tag, bytes, bytes.length);
      counts[to]++;
      sends.add(ranks.startSend(Data.of(bytes), to, tag, MODES.get(random.nextInt(3))));
    }
    if (random.nextInt(200) == 0) {
      // Long enough for the progress thread to take over, and for peers to fall asleep.
      LockSupport.parkNanos(random.nextInt(30_000_000));
    }
    long[] due = new long[1];
    ranks.reduceScatter(Data.of(counts), Data.of(due), Op.SUM);
    long[] arrived = new long[size];
    for (int i = 0; i < due[0]; i++) {
      Status status = ranks.receive(Data.of(inbox), Communicator.ANY_SOURCE, Communicator.ANY_TAG);
      int from = status.source();
      arrived[from] = fold(arrived[from], status.tag(), inbox, (int) status.count());
    }
    Request.awaitAll(sends);
    long[] expected = new long[size];
    ranks.allToAll(Data.of(sent), Data.of(expected));
    if (!Arrays.equals(arrived, expected)) {
      ranks.abort(1, "checksums differ after " + messages + " messages");
    }
    messages += due[0];
  }

  private static long fold(long sum, int tag, byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return ((sum * 31 + tag) * 31 + length) * 0x9E3779B97F4A7C15L + crc.getValue();
  }
}
