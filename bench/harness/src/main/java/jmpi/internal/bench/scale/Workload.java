package jmpi.internal.bench.scale;

import java.util.List;
import java.util.Optional;

/** Something to time at several rank counts: a miniapp, or a user's command. */
interface Workload {
  /** How one run ended: its seconds and checked figures, or no number and the reason. */
  record Result(double seconds, String text) {
    static Result failed(String reason) {
      return new Result(Double.NaN, reason);
    }
  }

  /** One problem at one rank count, ready to run any number of times. */
  interface Job {
    /** The problem in words; runs with the same words must give the same result. */
    String size();

    List<String> command();

    /** Runs once. {@code reference} is the text of an earlier result of the same problem. */
    Result run(Optional<String> reference);
  }

  /** The application's name in the results. */
  String name();

  /** The modes to run when the user names none. */
  List<Mode> usualModes();

  /** The job whose problem is {@code factor} times the mode's own. */
  Job job(Mode mode, int ranks, double factor, Site site);
}
