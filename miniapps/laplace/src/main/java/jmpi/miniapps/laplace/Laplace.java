package jmpi.miniapps.laplace;

import jmpi.Codec;
import jmpi.Malleable;
import jmpi.Malleable.Outcome;
import jmpi.NoStaticState;
import jmpi.Op;
import jmpi.Replicated;
import jmpi.internal.text.Arguments;
import jmpi.miniapps.common.Miniapp;
import jmpi.miniapps.common.ResizePlan;
import jmpi.miniapps.common.Results;
import jmpi.miniapps.common.Run;

/** The {@code laplace} command: Jacobi's iteration on a {@link Plate}, until it has settled. */
@NoStaticState
public final class Laplace {
  private static final String USAGE =
      """
      usage: laplace [options]
      Finds the steady temperature of a square plate, until no cell changes by more than 0.01.
        --size N                  the interior has N x N cells (default: 1000)
        --iterations N            take exactly N iterations, whatever the change
        --threads N               threads in each rank (default: 1)
        --resize-at I:RANKS,...   ask for so many ranks after iteration I
      """;

  static final Miniapp APP = new Miniapp("laplace", USAGE, Laplace::run);

  private static final double TOLERANCE = 0.01;
  private static final int LARGEST_SIZE = 1_000_000;
  private static final int MOST_THREADS = 1024;
  private static final int REPORT_EVERY = 500;

  private static final int UNTIL_SETTLED = 0;

  private record Options(int size, int iterations, int threads, ResizePlan resizes) {
    boolean isOver(int done, double change) {
      return iterations == UNTIL_SETTLED ? change <= TOLERANCE : done == iterations;
    }

    /** Keeps a run from resuming at a checkpoint that lies beyond its end. */
    String computation() {
      return iterations == UNTIL_SETTLED ? "laplace" : "laplace, " + iterations + " iterations";
    }
  }

  /** The iterations done, and the time that they took. */
  record Progress(int iterations, double seconds) {}

  private Laplace() {}

  /** Runs one rank. */
  public static void main(String[] arguments) {
    APP.launch(arguments);
  }

  private static Options options(Arguments arguments) {
    Options options =
        new Options(
            arguments.integer(1000, 1, LARGEST_SIZE, "--size"),
            arguments.integer(UNTIL_SETTLED, 1, Integer.MAX_VALUE, "--iterations"),
            arguments.integer(1, 1, MOST_THREADS, "--threads"),
            ResizePlan.take(arguments));
    arguments.finish();
    return options;
  }

  private static Results run(Run run) {
    Options options = run.together(() -> options(run.arguments()));
    int size = options.size();
    String problem = "a plate of " + size + " x " + size + " cells";
    run.requireMemory(Plate.bytes(size, run.world().size()), problem);
    run.printf("Laplace: %s on %d ranks\n", problem, run.world().size());
    try (Malleable job = run.malleable(options.computation());
        Plate plate = new Plate(job, size, options.threads())) {
      Replicated<Progress> progress =
          job.replicated("progress", Codec.of(Progress.class), new Progress(0, 0));
      double change = iterate(run, job, plate, progress, options);
      Progress end = progress.get();
      long checksum = plate.checksum(run.world());
      run.printf(
          "%s after %d iterations in %.3f s: largest change %.6f, checksum %d\n",
          change <= TOLERANCE ? "Settled" : "Stopped",
          end.iterations(),
          end.seconds(),
          change,
          checksum);
      return new Results(end.seconds())
          .count("iterations", end.iterations())
          .count("checksum", checksum)
          .count("resizes", job.resizes());
    }
  }

  /** A job is made malleable only once, so the warm-up works on the real plate. */
  private static void rehearse(Run run, Plate plate) {
    plate.reset();
    plate.adopt();
    while (run.world().allReduce(plate.relax(), Op.MAX) > TOLERANCE) {
      run.endStep();
    }
  }

  /** Gives the last iteration's largest change. */
  private static double iterate(
      Run run, Malleable job, Plate plate, Replicated<Progress> progress, Options options) {
    double start = 0;
    for (boolean first = true; ; first = false) {
      Outcome outcome = run.safePoint();
      int done = progress.get().iterations();
      if (outcome == Outcome.FRESH) {
        run.warmUp(silent -> rehearse(silent, plate));
        plate.reset();
      } else if (outcome != Outcome.UNCHANGED) {
        run.printf("Iteration %d: going on with %d ranks\n", done, run.world().size());
      }
      if (outcome != Outcome.UNCHANGED) {
        plate.adopt();
      }
      if (first) {
        start = Run.seconds() - progress.get().seconds();
      }
      double change = run.world().allReduce(plate.relax(), Op.MAX);
      progress.set(new Progress(++done, Run.seconds() - start));
      if (done % REPORT_EVERY == 0) {
        run.printf("Iteration %d: largest change %.6f\n", done, change);
      }
      if (options.isOver(done, change)) {
        return change;
      }
      options.resizes().request(job, done);
    }
  }
}
