package jmpi.miniapps.minixyce;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the command line and parameter files can set, with every name that the original knows. */
enum Option {
  CIRCUIT("c|circuit"),
  RC_LADDER("rc_ladder"),
  RLC_LADDER("rlc_ladder"),
  START("ti|tstart|t_start"),
  STEP("h|tstep|t_step"),
  STOP("tf|tstop|t_stop"),
  STEPS("steps"),
  TOLERANCE("tol|tolerance"),
  RESTART("k|restart"),
  MAX_RESTARTS("max_restarts"),
  INITIAL("i|init|initcond|init_cond|x0"),
  PARAMETER_FILE("pf|paramsfile|params_file"),
  PREVIOUS("prev"),
  OUTPUT("output"),
  NO_OUTPUT("no_output");

  private final Pattern names;

  Option(String names) {
    this.names = Pattern.compile("_*(" + names + ")");
  }

  /** Case, leading dashes, and the choice between "-" and "_" make no difference. */
  static Optional<Option> named(String name) {
    String plain = name.toLowerCase(Locale.ROOT).replace('-', '_');
    return Arrays.stream(values())
        .filter(option -> option.names.matcher(plain).matches())
        .findAny();
  }

  /** The one that stands for a set of options of which only one can hold. */
  Option family() {
    return switch (this) {
      case RC_LADDER, RLC_LADDER -> CIRCUIT;
      case STEPS -> STOP;
      case NO_OUTPUT -> OUTPUT;
      default -> this;
    };
  }

  boolean takesValue() {
    return this != PREVIOUS && this != NO_OUTPUT;
  }
}
