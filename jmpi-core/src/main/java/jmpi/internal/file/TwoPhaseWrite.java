package jmpi.internal.file;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.LongStream;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Op;
import jmpi.internal.collective.AllOrNone;

/**
 * A collective write of short, interleaved runs. In each round every rank owns one stripe of the
 * file: it gets all ranks' runs for that stripe as messages, and writes them in a few system calls.
 */
final class TwoPhaseWrite {
  private static final int STRIPE_BYTES = Disk.PIECE_BYTES;

  /** Bounds the memory of a round, in which one rank may have data for every stripe. */
  private static final int MAX_STRIPES = 32;

  /** The bytes that are looked at to guess the length of a transfer's runs. */
  private static final long SAMPLE_BYTES = 64 << 10;

  private final Communicator ranks;
  private final FileThread thread;
  private final Transfer transfer;
  private final FileView view;
  private final int stripes;
  private final long end;
  private long position;

  TwoPhaseWrite(Communicator ranks, FileThread thread, Transfer transfer) {
    this.ranks = ranks;
    this.thread = thread;
    this.transfer = transfer;
    view = transfer.view();
    stripes = Math.min(ranks.size(), MAX_STRIPES);
    position = transfer.position();
    end = position + transfer.bytes();
  }

  /** Whether a rank's runs are so short, and so close, that messages beat system calls. */
  static boolean pays(Transfer transfer) {
    long sample = Math.min(transfer.bytes(), SAMPLE_BYTES);
    if (sample == 0) {
      return false;
    }
    FileView view = transfer.view();
    long[] runs = {0};
    view.forEachRun(transfer.position(), sample, (_, _) -> runs[0]++);
    long span =
        view.addressOf(transfer.position() + sample - 1) - view.addressOf(transfer.position());
    return runs[0] > 1 && sample / runs[0] < Disk.SHORT_RUN_BYTES && span / runs[0] < SAMPLE_BYTES;
  }

  /** Collective. */
  void run() {
    AllOrNone agreement = new AllOrNone(ranks);
    for (long start = nextAddress(); start != Long.MAX_VALUE; start = nextAddress()) {
      long first = start;
      long[] wordCounts = new long[ranks.size()];
      long[] byteCounts = new long[ranks.size()];
      LongStream.Builder runs = LongStream.builder();
      long from = position;
      for (int stripe = 0; stripe < stripes; stripe++) {
        int owner = ownerOf(stripe);
        long base = first + (long) stripe * STRIPE_BYTES;
        byteCounts[owner] = view.positionOf(base + STRIPE_BYTES, position, end) - position;
        if (byteCounts[owner] > 0) {
          view.forEachRun(
              position,
              byteCounts[owner],
              (address, bytes) -> {
                runs.add((address - base) << Integer.SIZE | bytes);
                wordCounts[owner]++;
              });
        }
        position += byteCounts[owner];
      }
      long[] myWordCounts = countsFrom(wordCounts);
      long[] myRuns = new long[Math.toIntExact(Arrays.stream(myWordCounts).sum())];
      exchange(Data.of(runs.build().toArray()), wordCounts, Data.of(myRuns), myWordCounts);
      long[] myByteCounts = countsFrom(byteCounts);
      byte[] myBytes = new byte[Math.toIntExact(Arrays.stream(myByteCounts).sum())];
      exchange(stored(from, position), byteCounts, Data.of(myBytes), myByteCounts);
      agreement.all(() -> thread.run("write", disk -> writeStripe(disk, first, myRuns, myBytes)));
    }
  }

  private long nextAddress() {
    return ranks.allReduce(position < end ? view.addressOf(position) : Long.MAX_VALUE, Op.MIN);
  }

  /** Spreads the stripes over all ranks, and so over all hosts. */
  private int ownerOf(int stripe) {
    return stripe * (ranks.size() / stripes);
  }

  /** Some of the data as the file is to hold it. A stripe may end within a primitive. */
  private Data stored(long from, long to) {
    long at = from - transfer.position();
    long bytes = to - from;
    long lead = at - transfer.piece(0, at);
    long whole = transfer.piece(at - lead, lead + bytes + Long.BYTES);
    byte[] buffer = new byte[(int) whole];
    transfer.load(at - lead, MemorySegment.ofArray(buffer), whole);
    return Data.of(buffer, (int) lead, (int) bytes);
  }

  private long[] countsFrom(long[] countsTo) {
    long[] counts = new long[ranks.size()];
    ranks.allToAll(Data.of(countsTo), Data.of(counts));
    return counts;
  }

  private void exchange(Data out, long[] outCounts, Data in, long[] inCounts) {
    ranks.allToAllVarying(out, outCounts, offsetsOf(outCounts), in, inCounts, offsetsOf(inCounts));
  }

  private static long[] offsetsOf(long[] counts) {
    long[] offsets = new long[counts.length];
    for (int i = 1; i < counts.length; i++) {
      offsets[i] = offsets[i - 1] + counts[i - 1];
    }
    return offsets;
  }

  /** Bytes that no rank wrote are left as they are. */
  private void writeStripe(Disk disk, long first, long[] runs, byte[] bytes) throws IOException {
    if (runs.length == 0) {
      return;
    }
    byte[] stripe = new byte[STRIPE_BYTES];
    BitSet written = new BitSet();
    int taken = 0;
    for (long run : runs) {
      int at = (int) (run >>> Integer.SIZE);
      int length = (int) run;
      System.arraycopy(bytes, taken, stripe, at, length);
      written.set(at, at + length);
      taken += length;
    }
    long base = first + (long) (ranks.rank() / ownerOf(1)) * STRIPE_BYTES;
    for (int at = written.nextSetBit(0); at >= 0; ) {
      int stop = written.nextClearBit(at);
      disk.write(base + at, MemorySegment.ofArray(stripe).asSlice(at, stop - at));
      at = written.nextSetBit(stop);
    }
  }
}
