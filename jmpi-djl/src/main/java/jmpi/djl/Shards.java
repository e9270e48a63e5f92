package jmpi.djl;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Which samples each rank takes in each step. An epoch is a shuffle of all samples, cut into global
 * batches that depend only on the seed and the step. So the number of ranks may change at any step.
 */
public final class Shards {
  /** Spreads neighbouring seeds, whose first numbers would otherwise be alike. */
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private final int samples;
  private final int batch;
  private final long seed;
  private final int leastShare;
  private int[] order = {};
  private long epochOfOrder = -1;

  /** Batches of {@code batch} samples, but for an epoch's last, which has what is left. */
  public Shards(int samples, int batch, long seed) {
    this(samples, batch, seed, 1);
  }

  /**
   * Batches in which a rank has no sample or at least {@code leastShare}. Batch normalisation needs
   * 2 to have a variance. A last batch of fewer becomes part of the one before.
   */
  public Shards(int samples, int batch, long seed, int leastShare) {
    if (leastShare < 1 || samples < leastShare || batch < leastShare) {
      throw new IllegalArgumentException(
          "cannot deal %d samples in batches of %d, at least %d to a rank"
              .formatted(samples, batch, leastShare));
    }
    this.samples = samples;
    this.batch = batch;
    this.seed = seed;
    this.leastShare = leastShare;
  }

  /** The number of batches in an epoch. */
  public int stepsPerEpoch() {
    return samples / batch + (samples % batch >= leastShare ? 1 : 0);
  }

  /** The indices of a rank's samples, perhaps none. Steps count from 0, through all epochs. */
  public int[] share(long step, int rank, int ranks) {
    int inEpoch = (int) (step % stepsPerEpoch());
    int start = inEpoch * batch;
    long length = inEpoch == stepsPerEpoch() - 1 ? samples - start : batch;
    long parts = Math.min(ranks, length / leastShare);
    return Arrays.copyOfRange(
        order(step / stepsPerEpoch()),
        start + (int) (length * Math.min(rank, parts) / parts),
        start + (int) (length * Math.min(rank + 1, parts) / parts));
  }

  /** Random's sequence is specified, so hosts with different JDKs agree on the shuffle. */
  private int[] order(long epoch) {
    if (epoch != epochOfOrder) {
      Random random = new Random(((seed * GOLDEN_RATIO + epoch) * GOLDEN_RATIO) >>> 16);
      order = IntStream.range(0, samples).toArray();
      for (int i = samples - 1; i > 0; i--) {
        int other = random.nextInt(i + 1);
        int sample = order[i];
        order[i] = order[other];
        order[other] = sample;
      }
      epochOfOrder = epoch;
    }
    return order;
  }
}
