package jmpi.launcher;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import jmpi.internal.control.Supervision;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.spi.LaunchException;

/** The options about the signals that ranks get. */
final class SignalOptions {
  /** Those that neither end nor stop jmpirun by their nature, and that a JVM lets it handle. */
  private static final List<String> FORWARDABLE =
      List.of("USR1", "USR2", "HUP", "ALRM", "ABRT", "CONT", "URG", "WINCH", "XCPU");

  private static final int MAX_GRACE_SECONDS = 86_400;

  private final Options given;

  SignalOptions(Options given) {
    this.given = given;
  }

  /** How long shutdown hooks get when a signal ends the job. */
  int signalGraceMillis() {
    return graceMillis(Supervision.DEFAULT.signalGraceMillis());
  }

  int failureGraceMillis() {
    return graceMillis(Supervision.DEFAULT.failureGraceMillis());
  }

  private int graceMillis(int byDefault) {
    Double seconds = given.number(Option.GRACE_PERIOD);
    if (seconds != null && (seconds < 0 || seconds > MAX_GRACE_SECONDS)) {
      throw LaunchException.usage(
          "--grace-period takes 0 to %d seconds, not %s"
              .formatted(MAX_GRACE_SECONDS, given.text(Option.GRACE_PERIOD)));
    }
    return seconds == null ? byDefault : (int) Math.ceil(seconds * 1000);
  }

  /** The names, without SIG, of the signals that jmpirun passes on to the ranks. */
  List<String> forwarded() {
    List<String> names = new ArrayList<>();
    for (String word : given.text(Option.FORWARD_SIGNALS, "USR2").split(",", -1)) {
      String upper = word.strip().toUpperCase(Locale.ROOT);
      String name = upper.startsWith("SIG") ? upper.substring("SIG".length()) : upper;
      if (FORWARDABLE.contains(name)) {
        names.add(name);
      } else if (!name.equals("NONE")) {
        throw LaunchException.usage(
            "--forward-signals takes none, or any of %s, not '%s'"
                .formatted(String.join(",", FORWARDABLE), word));
      }
    }
    return names;
  }
}
