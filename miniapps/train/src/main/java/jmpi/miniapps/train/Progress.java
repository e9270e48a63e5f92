package jmpi.miniapps.train;

import java.util.List;
import java.util.stream.Stream;

/**
 * How far a run has come. A checkpoint holds it, and is refused if the components have changed.
 *
 * @param images those learnt from in all steps
 * @param seconds the time of the steps, without the tests between epochs
 * @param epochImages those learnt from in the latest epoch, which may be under way
 * @param epochLoss the sum of their losses
 * @param epochs those that have ended
 */
record Progress(
    long steps,
    long images,
    double seconds,
    long epochImages,
    double epochLoss,
    List<Epoch> epochs) {

  static final Progress NONE = new Progress(0, 0, 0, 0, 0, List.of());

  /** The test accuracy at the end of an epoch, and the run's seconds by then. */
  record Epoch(double accuracy, double seconds) {}

  Progress after(Learner.Step step, double stepSeconds, boolean beginsEpoch) {
    return new Progress(
        steps + 1,
        images + step.images(),
        seconds + stepSeconds,
        (beginsEpoch ? 0 : epochImages) + step.images(),
        (beginsEpoch ? 0 : epochLoss) + step.loss(),
        epochs);
  }

  Progress endingEpoch(double accuracy) {
    List<Epoch> ended =
        Stream.concat(epochs.stream(), Stream.of(new Epoch(accuracy, seconds))).toList();
    return new Progress(steps, images, seconds, epochImages, epochLoss, ended);
  }

  /** The mean over the latest epoch. */
  double loss() {
    return epochLoss / epochImages;
  }

  double imagesPerSecond() {
    return images / seconds;
  }
}
