package jmpi.internal.bench.scale;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import jmpi.internal.bench.results.Fact;
import jmpi.internal.bench.results.Measure;

/** Something to time at several rank counts: a miniapp, or a user's command. */
interface Workload {
  /** How one run ended: its seconds and checked figures, or no number and the reason. */
  record Result(double seconds, String text, Map<Measure, Double> measures) {
    static Result failed(String reason) {
      return new Result(Double.NaN, reason, Map.of());
    }
  }

  /** One problem at one rank count, ready to run any number of times. */
  interface Job {
    /** What is run, and how it is timed. Jobs of the same size must give the same result. */
    Map<Fact, String> facts();

    /** The whole command line. */
    List<String> command();

    /** Runs once. {@code reference} is the text of an earlier result of the same problem. */
    Result run(Optional<String> reference, Consumer<String> output);
  }

  /** The application's name in the results. */
  String name();

  Sizes sizes();

  /** The same with other sizes, and further words for a miniapp's options. */
  Workload with(Sizes sizes, List<String> arguments);

  boolean startsItsOwnRanks();

  /** The modes to run, given those that the user named, which may be none. */
  List<Mode> modes(List<Mode> named);

  /** The job whose problem is the mode's own, scaled along all axes, and then grown. */
  Job job(Mode mode, int ranks, double scale, double growth, Site site);
}
