package jmpi.djl;

import ai.djl.engine.Engine;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDScope;
import ai.djl.nn.Block;
import ai.djl.nn.Parameter;
import ai.djl.training.EasyTrain;
import ai.djl.training.GradientCollector;
import ai.djl.training.Trainer;
import ai.djl.training.dataset.Batch;
import java.util.List;
import java.util.function.Supplier;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Op;

/**
 * Keeps a model the same on all ranks, while each trains it on its share of every batch.
 *
 * {@snippet :
 * OfflineEngine.load(world);
 * // Make the model and its trainer as usual, and initialise them.
 * DataParallel parallel = new DataParallel(world, model.getBlock());
 * Dataset sharded = new ShardedDataset(world, dataset, 256, seed);
 * for (Batch batch : trainer.iterateDataset(sharded)) {
 *   parallel.trainBatch(trainer, batch);
 *   trainer.step();
 *   batch.close();
 * }
 * }
 *
 * <p>It needs DJL's PyTorch engine, on the CPU, and parameters of type FLOAT32.
 */
public final class DataParallel {
  private static final long BUCKET_BYTES = 64 << 20;

  /** The engine allows one gradient collector in a JVM, so ranks that are threads take turns. */
  private static final Object COLLECTING = new Object();

  private final Buckets buckets;
  private Communicator world;

  /**
   * Collective: gives every rank the parameters of rank 0, and sets the gradients to zero. The
   * block must be initialised. After loading, freezing or thawing parameters, make a new one.
   *
   * @throws IllegalArgumentException on all ranks, if their blocks' parameters differ in shape
   */
  public DataParallel(Communicator world, Block block) {
    this(world, block, BUCKET_BYTES);
  }

  DataParallel(Communicator world, Block block, long bucketBytes) {
    this.world = world;
    // A block that is used twice lists its parameters twice.
    List<Parameter> parameters = block.getParameters().values().stream().distinct().toList();
    requireSameShapes(parameters);
    for (Parameter parameter : parameters) {
      world.broadcast(Data.of(Buckets.memoryOf(parameter.getArray())), 0);
      if (parameter.requiresGradient()) {
        // A gradient exists only after a backward pass, which a rank with no sample never makes.
        try (NDScope _ = new NDScope()) {
          backward(() -> parameter.getArray().sum());
        }
      }
    }
    buckets = new Buckets(parameters, bucketBytes);
  }

  private void requireSameShapes(List<Parameter> parameters) {
    int shapes =
        parameters.stream()
            .map(parameter -> parameter.getArray().getShape() + " " + parameter.requiresGradient())
            .toList()
            .hashCode();
    if (world.allReduce(shapes, Op.MIN) != world.allReduce(shapes, Op.MAX)) {
      throw new IllegalArgumentException("the ranks' models have parameters of different shapes");
    }
  }

  /**
   * Collective: {@link EasyTrain#trainBatch} on this rank's share, which may be empty, and then
   * {@link #averageGradients}.
   */
  public void trainBatch(Trainer trainer, Batch share) {
    if (share.getSize() > 0) {
      synchronized (COLLECTING) {
        EasyTrain.trainBatch(trainer, share);
      }
    }
    averageGradients(share.getSize());
  }

  /** Runs a forward pass, adds its loss's gradients to this rank's, and gives that loss. */
  public float backward(Supplier<NDArray> forward) {
    synchronized (COLLECTING) {
      try (GradientCollector collector = Engine.getInstance().newGradientCollector()) {
        NDArray loss = forward.get();
        collector.backward(loss);
        return loss.getFloat();
      }
    }
  }

  /**
   * Collective: turns the gradients of each rank's mean loss into those of the mean loss of the
   * whole batch, with the same bits on all ranks. Batch normalisation's running statistics are
   * averaged with the same weights.
   *
   * @param samples how many this rank had, which may be 0
   * @return the samples of all ranks
   */
  public long averageGradients(int samples) {
    if (samples < 0) {
      throw new IllegalArgumentException("a rank cannot have " + samples + " samples");
    }
    long total = world.allReduce((long) samples, Op.SUM);
    if (total > 0) {
      buckets.sum(world, (float) ((double) samples / total));
    }
    return total;
  }

  /**
   * Goes on with the ranks of a malleable job after a resize. It sends nothing: the parameters
   * reach new ranks with the optimiser's state, as part of the job's.
   */
  public void setWorld(Communicator resized) {
    world = resized;
  }

  int bucketCount() {
    return buckets.count();
  }
}
