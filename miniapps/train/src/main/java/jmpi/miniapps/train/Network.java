package jmpi.miniapps.train;

import ai.djl.ndarray.NDList;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Activation;
import ai.djl.nn.Block;
import ai.djl.nn.Blocks;
import ai.djl.nn.ParallelBlock;
import ai.djl.nn.Parameter;
import ai.djl.nn.SequentialBlock;
import ai.djl.nn.convolutional.Conv2d;
import ai.djl.nn.core.Linear;
import ai.djl.nn.norm.BatchNorm;
import ai.djl.nn.pooling.Pool;
import ai.djl.training.initializer.Initializer;
import ai.djl.training.initializer.XavierInitializer;
import ai.djl.training.initializer.XavierInitializer.FactorType;
import ai.djl.training.initializer.XavierInitializer.RandomType;
import java.util.List;
import java.util.Locale;

/** The models. Each takes a batch of images, and gives a score for each class. */
enum Network {
  MLP(256),
  CNN(64),
  RESNET50(128);

  private static final int[] BLOCKS_PER_STAGE = {3, 4, 6, 3};

  /**
   * A larger share goes through the model in several passes. That bounds the memory, and keeps a
   * small model's tensors in the processor's cache.
   */
  final int imagesPerPass;

  Network(int imagesPerPass) {
    this.imagesPerPass = imagesPerPass;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean hasBatchNorm() {
    return this == RESNET50;
  }

  Block build() {
    SequentialBlock layers =
        switch (this) {
          case MLP ->
              new SequentialBlock()
                  .add(Blocks.batchFlattenBlock())
                  .addAll(dense(256), Activation.reluBlock(), dense(128), Activation.reluBlock());
          // Pooling before the ReLU gives the same result with a quarter of its work.
          case CNN ->
              new SequentialBlock()
                  .addAll(convolution(32, 3, 1, true), maxPool(2, 0), Activation.reluBlock())
                  .addAll(convolution(64, 3, 1, true), maxPool(2, 0), Activation.reluBlock())
                  .addAll(Blocks.batchFlattenBlock(), dense(128), Activation.reluBlock());
          case RESNET50 -> resnet50();
        };
    layers.add(dense(Images.CLASSES));
    // PyTorch's default scale. With DJL's larger weights the first steps overshoot.
    layers.setInitializer(
        new XavierInitializer(RandomType.UNIFORM, FactorType.IN, 1), Parameter.Type.WEIGHT);
    return layers;
  }

  /** He and others' network of 2015, with the stride on the 3 x 3 convolution. */
  private static SequentialBlock resnet50() {
    SequentialBlock layers =
        new SequentialBlock().addAll(normalised(64, 7, 2), Activation.reluBlock(), maxPool(3, 1));
    for (int stage = 0; stage < BLOCKS_PER_STAGE.length; stage++) {
      for (int block = 0; block < BLOCKS_PER_STAGE[stage]; block++) {
        layers.add(bottleneck(64 << stage, block == 0 && stage > 0 ? 2 : 1, block == 0));
      }
    }
    return layers.add(Pool.globalAvgPool2dBlock());
  }

  private static Block bottleneck(int width, int stride, boolean reshapes) {
    Block widening = normalised(4 * width, 1, 1);
    // A block that starts as its shortcut lets so deep a network take a high rate from the start.
    widening.setInitializer(Initializer.ZEROS, Parameter.Type.GAMMA);
    Block residual =
        new SequentialBlock()
            .addAll(normalised(width, 1, 1), Activation.reluBlock())
            .addAll(normalised(width, 3, stride), Activation.reluBlock(), widening);
    Block shortcut = reshapes ? normalised(4 * width, 1, stride) : Blocks.identityBlock();
    return new ParallelBlock(
        both -> new NDList(Activation.relu(both.get(0).head().add(both.get(1).head()))),
        List.of(residual, shortcut));
  }

  private static Block normalised(int filters, int side, int stride) {
    return new SequentialBlock()
        .addAll(convolution(filters, side, stride, false), BatchNorm.builder().build());
  }

  private static Block convolution(int filters, int side, int stride, boolean bias) {
    return Conv2d.builder()
        .setFilters(filters)
        .setKernelShape(square(side))
        .optStride(square(stride))
        .optPadding(square(side / 2))
        .optBias(bias)
        .build();
  }

  private static Block maxPool(int side, int padding) {
    return Pool.maxPool2dBlock(square(side), square(2), square(padding));
  }

  private static Block dense(int units) {
    return Linear.builder().setUnits(units).build();
  }

  private static Shape square(int side) {
    return new Shape(side, side);
  }
}
