package jmpi.djl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.djl.Model;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Activation;
import ai.djl.nn.Block;
import ai.djl.nn.Parameter;
import ai.djl.nn.SequentialBlock;
import ai.djl.nn.core.Linear;
import ai.djl.nn.norm.BatchNorm;
import ai.djl.training.DefaultTrainingConfig;
import ai.djl.training.EasyTrain;
import ai.djl.training.ParameterStore;
import ai.djl.training.Trainer;
import ai.djl.training.dataset.ArrayDataset;
import ai.djl.training.dataset.Batch;
import ai.djl.training.dataset.Dataset;
import ai.djl.training.loss.Loss;
import ai.djl.training.optimizer.Optimizer;
import ai.djl.training.tracker.Tracker;
import ai.djl.util.Utils;
import java.nio.FloatBuffer;
import java.util.Random;
import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.Op;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataParallelTest {
  private static final int SAMPLES = 23;
  private static final int BATCH = 7;

  @Test
  void theEngineIsLoadedOfflineAndWithoutReports() {
    System.clearProperty("ai.djl.offline");
    System.clearProperty("OPT_OUT_TRACKING");

    Mpi.run(
        1,
        world -> {
          OfflineEngine.load(world);
        });

    assertThat(Utils.isOfflineMode()).isTrue();
    assertThat(Utils.getEnvOrSystemProperty("OPT_OUT_TRACKING")).isEqualTo("true");
  }

  /** 3 ranks do not divide the batch, and in the last batch of 2 some ranks have no sample. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 8})
  void ranksLearnWhatDjlAloneDoesFromTheSameBatches(int ranks) {
    float[][] learnt = new float[ranks + 1][];
    Mpi.run(
        1,
        world -> {
          learnt[ranks] = train(world, false);
        });
    Mpi.run(
        ranks,
        world -> {
          learnt[world.rank()] = train(world, true);
        });

    assertThat(learnt[0]).containsExactly(learnt[ranks], within(1e-5f));
    for (int rank = 1; rank < ranks; rank++) {
      assertThat(learnt[rank]).isEqualTo(learnt[0]);
    }
  }

  private static float[] train(Communicator world, boolean together) throws Exception {
    OfflineEngine.load(world);
    Block block =
        new SequentialBlock().addAll(linear(9), Activation.tanhBlock(), linear(5), linear(1));
    Random random = new Random(world.rank());
    DefaultTrainingConfig config =
        new DefaultTrainingConfig(Loss.l2Loss())
            .optInitializer(
                (manager, shape, _) -> noise(manager, shape, random), Parameter.Type.WEIGHT)
            .optOptimizer(
                Optimizer.sgd()
                    .setLearningRateTracker(Tracker.fixed(0.1f))
                    .optMomentum(0.5f)
                    .build());
    try (Model model = Model.newInstance("test")) {
      model.setBlock(block);
      try (Trainer trainer = model.newTrainer(config)) {
        trainer.initialize(new Shape(1, 4));
        ArrayDataset whole =
            new ArrayDataset.Builder()
                .setData(noise(model.getNDManager(), new Shape(SAMPLES, 4), new Random(7)))
                .optLabels(noise(model.getNDManager(), new Shape(SAMPLES, 1), new Random(8)))
                .setSampling(1, false)
                .build();
        Dataset sharded = new ShardedDataset(world, whole, BATCH, 5);
        DataParallel parallel = together ? new DataParallel(world, block, 256) : null;
        int samples = 0;
        for (int epoch = 0; epoch < 2; epoch++) {
          for (Batch batch : trainer.iterateDataset(sharded)) {
            if (together) {
              parallel.trainBatch(trainer, batch);
            } else {
              EasyTrain.trainBatch(trainer, batch);
            }
            trainer.step();
            samples += batch.getSize();
            batch.close();
          }
        }
        assertThat(world.allReduce(samples, Op.SUM)).isEqualTo(2 * SAMPLES);
        if (together) {
          assertThat(parallel.bucketCount()).isEqualTo(3);
        }
        FloatBuffer all = FloatBuffer.allocate(101);
        block.getParameters().values().forEach(each -> all.put(each.getArray().toFloatArray()));
        return all.array();
      }
    }
  }

  @Test
  void runningStatisticsWeighEachRankByItsSamples() {
    float[][] shares = {{1, 3}, {}, {10, 20, 30}};
    Mpi.run(
        3,
        world -> {
          try (NDManager manager = OfflineEngine.load(world).newBaseManager()) {
            Block block = BatchNorm.builder().optMomentum(0.5f).build();
            block.initialize(manager, DataType.FLOAT32, new Shape(1, 1));
            DataParallel parallel = new DataParallel(world, block);
            float[] own = shares[world.rank()];
            if (own.length > 0) {
              NDList input = new NDList(manager.create(own, new Shape(own.length, 1)));
              ParameterStore store = new ParameterStore(manager, false);
              parallel.backward(() -> block.forward(store, input, true).head().mean());
            }

            assertThat(parallel.averageGradients(own.length)).isEqualTo(5);
            // Half of the old 0 and 1, and half of the mean 12.8 and the variances 2 and 100.
            assertThat(valueOf(block, "runningMean")).isCloseTo(6.4f, within(1e-5f));
            assertThat(valueOf(block, "runningVar"))
                .isCloseTo(0.5f + 0.5f * (0.4f * 2 + 0.6f * 100), within(1e-4f));
          }
        });
  }

  @Test
  void modelsThatDifferAreRefusedAndSoIsAParameterThawedSince() {
    Mpi.run(
        2,
        world -> {
          try (NDManager manager = OfflineEngine.load(world).newBaseManager()) {
            Block own = linear(1 + world.rank());
            own.initialize(manager, DataType.FLOAT32, new Shape(1, 2));
            assertThatThrownBy(() -> new DataParallel(world, own)).hasMessageContaining("shapes");

            Block block = linear(2);
            block.initialize(manager, DataType.FLOAT32, new Shape(1, 2));
            block.getParameters().get("bias").freeze(true);
            DataParallel parallel = new DataParallel(world, block);
            block.freezeParameters(false);
            assertThatThrownBy(() -> parallel.averageGradients(1)).hasMessageContaining("thawed");
            assertThat(new DataParallel(world, block).averageGradients(1)).isEqualTo(2);
          }
        });
  }

  private static float valueOf(Block block, String name) {
    return block.getParameters().get(name).getArray().toFloatArray()[0];
  }

  private static Block linear(int units) {
    return Linear.builder().setUnits(units).build();
  }

  private static NDArray noise(NDManager manager, Shape shape, Random random) {
    float[] values = new float[(int) shape.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat() - 0.5f;
    }
    return manager.create(values, shape);
  }
}
