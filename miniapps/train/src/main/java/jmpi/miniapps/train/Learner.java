package jmpi.miniapps.train;

import ai.djl.Device;
import ai.djl.engine.Engine;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Block;
import ai.djl.nn.Parameter;
import ai.djl.training.ParameterStore;
import ai.djl.training.loss.Loss;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.Op;
import jmpi.djl.DataParallel;
import jmpi.djl.Shards;
import jmpi.miniapps.common.Range;

/** One rank's copy of the model and its optimiser. */
final class Learner implements AutoCloseable {
  /** Spreads neighbouring seeds, whose first numbers would otherwise be alike. */
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  /** A global batch: its number of images, and the sum of their losses. */
  record Step(long images, double loss) {}

  private final Options options;
  private final DataSet data;
  private final NDManager manager = NDManager.newBaseManager(Device.cpu());
  private final ParameterStore store = new ParameterStore(manager, false);
  private final Loss loss = Loss.softmaxCrossEntropyLoss();
  private final Block model;
  private final Shards shards;
  private final DataParallel parallel;
  private final MomentumSgd optimiser;
  private final ByteBuffer input;
  private Communicator world;

  /** Collective. */
  Learner(Communicator world, Options options, DataSet data) {
    this.world = world;
    this.options = options;
    this.data = data;
    model = options.network().build();
    // The engine has one generator, also for ranks that are threads.
    synchronized (Learner.class) {
      Engine.getInstance().setRandomSeed(options.seed());
      model.initialize(manager, DataType.FLOAT32, shapeOf(1));
    }
    shards =
        new Shards(data.training().count(), options.batch(), options.seed(), options.leastShare());
    parallel = new DataParallel(world, model);
    optimiser =
        new MomentumSgd(
            model.getParameters().values().stream().filter(Parameter::requiresGradient).toList(),
            options);
    input =
        ByteBuffer.allocateDirect(
                (int) shapeOf(options.network().imagesPerPass).size() * Float.BYTES)
            .order(ByteOrder.nativeOrder());
  }

  private Shape shapeOf(int images) {
    Images.Format format = data.training().format;
    return new Shape(images, format.channels, format.side, format.side);
  }

  void setWorld(Communicator resized) {
    world = resized;
    parallel.setWorld(resized);
  }

  int stepsPerEpoch() {
    return shards.stepsPerEpoch();
  }

  /** Collective: learns from one global batch. */
  Step step(long step) {
    int[] share = shards.share(step, world.rank(), world.size());
    double ownLoss = 0;
    for (int[] pass : passes(share)) {
      try (NDManager scratch = manager.newSubManager()) {
        NDList images = trainingImages(scratch, pass, step);
        NDList labels =
            new NDList(scratch.create(Arrays.stream(pass).map(data.training()::label).toArray()));
        float weight = (float) pass.length / share.length;
        float part =
            parallel.backward(
                () -> loss.evaluate(labels, model.forward(store, images, true)).mul(weight));
        ownLoss += (double) part * share.length;
      }
    }
    long images = parallel.averageGradients(share.length);
    optimiser.step();
    return new Step(images, world.allReduce(ownLoss, Op.SUM));
  }

  private NDList trainingImages(NDManager scratch, int[] pass, long step) {
    FloatBuffer out = input.asFloatBuffer();
    for (int image : pass) {
      if (options.augment()) {
        // Seeded by the image, so that it makes no difference which rank has it.
        long seed = ((options.seed() * GOLDEN_RATIO + step) * GOLDEN_RATIO + image) * GOLDEN_RATIO;
        data.training().putAugmented(image, new Random(seed >>> 16), out);
      } else {
        data.training().put(image, out);
      }
    }
    return filledInput(scratch, pass.length);
  }

  private NDList filledInput(NDManager scratch, int images) {
    Shape shape = shapeOf(images);
    ByteBuffer filled = input.slice(0, (int) shape.size() * Float.BYTES).order(input.order());
    return new NDList(scratch.create(filled, shape, DataType.FLOAT32));
  }

  /** Cut evenly, so that no pass is too short for batch normalisation. */
  private List<int[]> passes(int[] images) {
    int count = Math.ceilDiv(images.length, options.network().imagesPerPass);
    List<int[]> passes = new ArrayList<>();
    for (int pass = 0; pass < count; pass++) {
      Range range = Range.share(images.length, count, pass);
      passes.add(Arrays.copyOfRange(images, (int) range.start(), (int) range.end()));
    }
    return passes;
  }

  /** Collective: the fraction of the test images whose class has the highest score. */
  double accuracy() {
    Images test = data.test();
    Range own = Range.share(test.count(), world.size(), world.rank());
    long right = 0;
    for (int[] pass : passes(IntStream.range((int) own.start(), (int) own.end()).toArray())) {
      try (NDManager scratch = manager.newSubManager()) {
        FloatBuffer out = input.asFloatBuffer();
        Arrays.stream(pass).forEach(image -> test.put(image, out));
        NDArray scores = model.forward(store, filledInput(scratch, pass.length), false).head();
        long[] guesses = scores.argMax(1).toLongArray();
        right +=
            IntStream.range(0, pass.length).filter(i -> guesses[i] == test.label(pass[i])).count();
      }
    }
    return (double) world.allReduce(right, Op.SUM) / test.count();
  }

  /** The weights, and batch normalisation's running statistics. */
  Tensors parameters() {
    return new Tensors(model.getParameters().values().stream().map(Parameter::getArray).toList());
  }

  Tensors velocities() {
    return optimiser.velocities();
  }

  @Override
  public void close() {
    manager.close();
  }
}
