package jmpi.miniapps.train;

import java.util.Optional;
import java.util.stream.Stream;
import jmpi.internal.text.Arguments;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.ResizePlan;

/** The command line. A count that sets no limit is {@link Integer#MAX_VALUE}. */
record Options(
    Network network,
    Optional<String> data,
    int images,
    int batch,
    int epochs,
    int steps,
    double rate,
    double momentum,
    double weightDecay,
    boolean augment,
    int seed,
    double targetAccuracy,
    int threads,
    ResizePlan resizes) {

  static final String USAGE =
      """
      usage: train [options]
      Trains an image classifier by SGD. Each rank takes a share of every batch.
        --model NAME              mlp, cnn or resnet50 (default: mlp)
        --data FOLDER             Fashion-MNIST's or CIFAR-10's files (default: synthetic data)
        --images N                use only the first N training images, and N test images
        --batch N                 the images of one step, on all ranks together (default: 256)
        --epochs N                passes over the images (default: 1, or as many as --steps needs)
        --steps N                 stop after N steps, if the epochs have not ended by then
        --rate X                  the learning rate (default: 0.05)
        --momentum X              (default: 0.9)
        --weight-decay X          (default: 1e-5)
        --augment                 shift and mirror the training images at random
        --seed N                  for the first weights and the order of the images (default: 1)
        --target-accuracy X       report when the test accuracy first reached X, such as 0.7
        --threads N               threads in each rank (default: 1)
        --resize-at I:RANKS,...   ask for so many ranks after step I
      """;

  private static final int ANY = Integer.MAX_VALUE;
  private static final int LARGEST_BATCH = 1 << 24;
  private static final int MOST_THREADS = 1024;

  static Options take(Arguments arguments) {
    int steps = arguments.integer(ANY, 1, ANY - 1, "--steps");
    Options options =
        new Options(
            network(arguments.text("mlp", "--model")),
            arguments.value("--data"),
            arguments.integer(ANY, 1, ANY, "--images"),
            arguments.integer(256, 1, LARGEST_BATCH, "--batch", "--batch-size"),
            arguments.integer(steps == ANY ? 1 : ANY, 1, ANY, "--epochs"),
            steps,
            real(arguments, 0.05, 1000, "--rate", "--lr"),
            real(arguments, 0.9, 1, "--momentum"),
            real(arguments, 1e-5, 1, "--weight-decay"),
            arguments.flag("--augment"),
            arguments.integer(1, 0, ANY, "--seed"),
            real(arguments, 0, 1, "--target-accuracy"),
            arguments.integer(1, 1, MOST_THREADS, "--threads"),
            ResizePlan.take(arguments));
    arguments.finish();
    return options;
  }

  private static Network network(String name) {
    return Stream.of(Network.values())
        .filter(network -> network.label().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () ->
                CommandException.badInput(
                    "--model takes mlp, cnn or resnet50, not '" + name + "'"));
  }

  private static double real(Arguments arguments, double fallback, int most, String... names) {
    double value = arguments.real(fallback, names);
    if (value < 0 || value > most) {
      throw CommandException.badInput(names[0] + " must be from 0 to " + most + ", not " + value);
    }
    return value;
  }

  /** The fewest images that a rank can learn from: one alone has no variance to normalise by. */
  int leastShare() {
    return network.hasBatchNorm() ? 2 : 1;
  }

  /** All that the state after a step depends on, so that no other run resumes from it. */
  String computation(DataSet from) {
    return "train %s on %s images with checksum %s, batch %s, rate %s, momentum %s, weight decay %s, seed %s%s"
        .formatted(
            network.label(),
            from.training().count(),
            Long.toHexString(from.checksum()),
            batch,
            rate,
            momentum,
            weightDecay,
            seed,
            augment ? ", augmented" : "");
  }
}
