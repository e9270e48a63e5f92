package jmpi.djl;

import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.training.dataset.Batch;
import ai.djl.training.dataset.Dataset;
import ai.djl.training.dataset.RandomAccessDataset;
import ai.djl.training.dataset.Sampler;
import ai.djl.translate.Batchifier;
import ai.djl.translate.TranslateException;
import ai.djl.util.Progress;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import jmpi.Communicator;

/**
 * A data set of which every rank has a copy, and takes its {@link Shards share} of each global
 * batch. All ranks get the same number of batches, so some may have the size 0. No sample is
 * dropped or repeated. Each call of {@link #getData} gives the next epoch.
 */
public final class ShardedDataset implements Dataset {
  private final Communicator world;
  private final RandomAccessDataset whole;
  private final Shards shards;
  private long epoch;

  /**
   * Prepares the data set, whose own sampler goes unused. The seed must be the same on all ranks.
   */
  public ShardedDataset(Communicator world, RandomAccessDataset whole, int globalBatch, long seed)
      throws IOException, TranslateException {
    this(world, whole, new Shards(preparedSize(whole), globalBatch, seed));
  }

  /** With shards made for the size of the data set. */
  public ShardedDataset(Communicator world, RandomAccessDataset whole, Shards shards) {
    this.world = world;
    this.whole = whole;
    this.shards = shards;
  }

  private static int preparedSize(RandomAccessDataset whole)
      throws IOException, TranslateException {
    whole.prepare();
    return Math.toIntExact(whole.size());
  }

  /** Sets the next epoch, counted from 0, for a run that resumes. */
  public void setEpoch(long next) {
    epoch = next;
  }

  @Override
  public void prepare(Progress progress) throws IOException, TranslateException {
    whole.prepare(progress);
  }

  @Override
  public Iterable<Batch> getData(NDManager manager) throws IOException, TranslateException {
    int steps = shards.stepsPerEpoch();
    List<List<Long>> shares =
        LongStream.range(epoch * steps, (epoch + 1) * steps)
            .mapToObj(step -> shards.share(step, world.rank(), world.size()))
            .map(share -> Arrays.stream(share).asLongStream().boxed().toList())
            .toList();
    epoch++;
    Iterator<Batch> loaded = whole.getData(manager, new Listed(shares)).iterator();
    Iterator<Batch> batches =
        shares.stream().map(share -> share.isEmpty() ? empty(manager) : loaded.next()).iterator();
    return () -> batches;
  }

  private static Batch empty(NDManager manager) {
    return new Batch(
        manager.newSubManager(),
        new NDList(),
        new NDList(),
        0,
        Batchifier.STACK,
        Batchifier.STACK,
        0,
        0);
  }

  /** DJL cannot make a batch of no samples, so it is asked only for the others. */
  private record Listed(List<List<Long>> shares) implements Sampler {
    @Override
    public Iterator<List<Long>> sample(RandomAccessDataset dataset) {
      return shares.stream().filter(share -> !share.isEmpty()).iterator();
    }

    @Override
    public int getBatchSize() {
      return shares.getFirst().size();
    }
  }
}
