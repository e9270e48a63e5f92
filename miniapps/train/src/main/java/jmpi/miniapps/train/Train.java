package jmpi.miniapps.train;

import ai.djl.engine.EngineException;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import jmpi.Codec;
import jmpi.Malleable;
import jmpi.Malleable.Outcome;
import jmpi.Replicated;
import jmpi.djl.OfflineEngine;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.Miniapp;
import jmpi.miniapps.common.Results;
import jmpi.miniapps.common.Run;
import jmpi.miniapps.train.Images.Format;

/** The {@code train} command: data-parallel SGD on an image classifier, as a malleable job. */
public final class Train {
  static final Miniapp APP = new Miniapp("train", Options.USAGE, Train::run);

  private static final double REPORT_SECONDS = 5;

  private final Run run;
  private final Options options;
  private final DataSet data;
  private final Learner learner;
  private final long lastStep;

  private Train(Run run, Options options, DataSet data, Learner learner) {
    this.run = run;
    this.options = options;
    this.data = data;
    this.learner = learner;
    lastStep = Math.min(options.steps(), (long) options.epochs() * learner.stepsPerEpoch());
  }

  /** Runs one rank. */
  public static void main(String[] arguments) {
    APP.launch(arguments);
  }

  private static Results run(Run run) {
    Options options = run.together(() -> Options.take(run.arguments()));
    DataSet data = run.together(() -> data(run, options));
    requireSame(run, data.checksum(), CommandException.badInput("its data differ from rank 0's"));
    loadEngine(run, options);
    try (Learner learner = new Learner(run.world(), options, data);
        Malleable job = run.malleable(options.computation(data))) {
      Train train = new Train(run, options, data, learner);
      train.introduce();
      return train.results(train.iterate(job)).count("resizes", job.resizes());
    }
  }

  private static DataSet data(Run run, Options options) {
    Format made = options.network() == Network.RESNET50 ? Format.CIFAR_10 : Format.FASHION_MNIST;
    DataSet data =
        options
            .data()
            .map(
                folder ->
                    DataSet.read(
                        run.path(folder), file -> run.input(file.toAbsolutePath().toString())))
            .orElseGet(() -> DataSet.synthetic(made, options.batch()))
            .limitedTo(options.images());
    if (Math.min(options.batch(), data.training().count()) < options.leastShare()) {
      throw CommandException.badInput("batch normalisation needs a batch of at least 2 images");
    }
    return data;
  }

  private static void requireSame(Run run, long checksum, CommandException otherwise) {
    require(run, checksum == run.world().broadcast(checksum, 0), otherwise);
  }

  /** Collective: ends the run with one message, unless this holds on all ranks. */
  private static void require(Run run, boolean holds, CommandException otherwise) {
    run.check(
        () -> {
          if (!holds) {
            throw otherwise;
          }
        });
  }

  private static void loadEngine(Run run, Options options) {
    System.setProperty("ai.djl.pytorch.num_threads", Integer.toString(options.threads()));
    NativeHeap.keepFreedMemory();
    try {
      OfflineEngine.load(run.world());
    } catch (EngineException e) {
      String cause = e.getCause() == null ? "" : " (" + e.getCause() + ")";
      throw CommandException.failed("cannot load PyTorch: " + e.getMessage() + cause);
    }
  }

  private void introduce() {
    run.printf(
        "Training %s (%d parameters) on %s (%d images): %d steps of %d images on %d ranks\n",
        options.network().label(),
        learner.velocities().floats(),
        data.name(),
        data.training().count(),
        lastStep,
        options.batch(),
        run.world().size());
  }

  private Progress iterate(Malleable job) {
    job.replicated("parameters", learner.parameters(), learner.parameters());
    job.replicated("velocities", learner.velocities(), learner.velocities());
    Replicated<Progress> progress =
        job.replicated("progress", Codec.of(Progress.class), Progress.NONE);
    do {
      double start = Run.seconds();
      Outcome outcome = run.safePoint();
      if (outcome != Outcome.UNCHANGED) {
        adopt(outcome, progress.get());
        start = Run.seconds();
      }
      if (progress.get().steps() < lastStep) {
        progress.set(step(progress.get(), start));
        options.resizes().request(job, (int) progress.get().steps());
      }
    } while (progress.get().steps() < lastStep);
    return progress.get();
  }

  private void adopt(Outcome outcome, Progress done) {
    learner.setWorld(run.world());
    if (outcome == Outcome.FRESH) {
      run.warmUp(this::rehearse);
    } else {
      require(
          run,
          done.steps() <= lastStep,
          CommandException.badInput(
              "the checkpoint is of step %d, and this run ends at %d", done.steps(), lastStep));
      run.printf("Step %d: going on with %d ranks\n", done.steps(), run.world().size());
    }
  }

  private void rehearse(Run silent) {
    try (Learner spare = new Learner(silent.world(), options, data)) {
      for (long step = 0; step < lastStep; step++) {
        spare.step(step);
        silent.endStep();
      }
    }
  }

  private Progress step(Progress before, double start) {
    Learner.Step step = learner.step(before.steps());
    if (!Double.isFinite(step.loss())) {
      require(
          run,
          false,
          CommandException.failed(
              "the loss is not finite in step " + (before.steps() + 1) + "; try a lower --rate"));
    }
    int perEpoch = learner.stepsPerEpoch();
    Progress now = before.after(step, Run.seconds() - start, before.steps() % perEpoch == 0);
    if (now.steps() % perEpoch == 0) {
      double accuracy = learner.accuracy();
      run.printf(
          "Epoch %d: loss %.4f, test accuracy %.4f, %.0f samples/s\n",
          now.steps() / perEpoch, now.loss(), accuracy, now.imagesPerSecond());
      return now.endingEpoch(accuracy);
    }
    if ((long) (now.seconds() / REPORT_SECONDS) > (long) (before.seconds() / REPORT_SECONDS)) {
      run.printf(
          "Step %d of %d: loss %.4f, %.0f samples/s\n",
          now.steps(), lastStep, now.loss(), now.imagesPerSecond());
    }
    return now;
  }

  private Results results(Progress end) {
    long checksum = learner.parameters().checksum();
    requireSame(run, checksum, CommandException.failed("its parameters differ from rank 0's"));
    boolean tested = end.steps() % learner.stepsPerEpoch() == 0;
    double accuracy = tested ? end.epochs().getLast().accuracy() : learner.accuracy();
    run.printf(
        "Trained for %d steps in %.3f s: test accuracy %.4f, %.0f samples/s, checksum %d\n",
        end.steps(), end.seconds(), accuracy, end.imagesPerSecond(), checksum);
    Results results =
        new Results(end.seconds())
            .figure("accuracy", accuracy)
            .figure("loss", end.loss())
            .figure("samples_per_second", end.imagesPerSecond())
            .count("checksum", checksum)
            .count("epochs", end.epochs().size())
            .count("steps", end.steps())
            .count("samples", end.images())
            .count("parameters", learner.velocities().floats())
            .count(
                "running_statistics",
                learner.parameters().floats() - learner.velocities().floats());
    if (options.targetAccuracy() > 0) {
      reportTarget(end, results);
    }
    return results;
  }

  private void reportTarget(Progress end, Results results) {
    OptionalInt first =
        IntStream.range(0, end.epochs().size())
            .filter(epoch -> end.epochs().get(epoch).accuracy() >= options.targetAccuracy())
            .findFirst();
    if (first.isEmpty()) {
      run.printf("No epoch reached an accuracy of %g\n", options.targetAccuracy());
      return;
    }
    int epochs = first.getAsInt() + 1;
    double seconds = end.epochs().get(epochs - 1).seconds();
    run.printf(
        "Epoch %d reached an accuracy of %g, after %.3f s\n",
        epochs, options.targetAccuracy(), seconds);
    results.count("epochs_to_target", epochs).figure("seconds_to_target", seconds);
  }
}
