package jmpi.internal.bootstrap;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/** Reads a job's settings, and refuses values that make no sense. */
public record Settings(Job job) {
  public static final String DEADLOCK_INTERVAL = "deadlock.interval";

  private static final String SIZE_SUFFIXES = "kmg";

  /** One of some words; the first is the default. */
  public String choice(String name, String... words) {
    String value = job.setting(name).orElse(words[0]).strip().toLowerCase(Locale.ROOT);
    if (!List.of(words).contains(value)) {
      throw refusal(name, "one of " + String.join(", ", words));
    }
    return value;
  }

  public long number(String name, long fallback) {
    Optional<String> value = job.setting(name);
    return value.isEmpty() ? fallback : parse(name, value.get().strip(), 1, "a whole number");
  }

  /** A time in seconds, such as 60 or 0.5. */
  public Duration seconds(String name, Duration fallback) {
    Optional<String> value = job.setting(name);
    if (value.isEmpty()) {
      return fallback;
    }
    String text = value.get().strip().replace(',', '.');
    if (!text.matches("[0-9]*\\.?[0-9]+([eE][-+]?[0-9]{1,2})?")) {
      throw refusal(name, "a number of seconds");
    }
    return Duration.ofNanos((long) (Double.parseDouble(text) * 1e9));
  }

  /** How long ranks must stand still to be a deadlock, or zero if nothing is to be ended for it. */
  public Duration deadlockInterval() {
    return seconds(DEADLOCK_INTERVAL, Duration.ofSeconds(2));
  }

  /** A size such as 65536, 64k, 64M or 1g. */
  public long bytes(String name, long fallback) {
    Optional<String> value = job.setting(name);
    if (value.isEmpty()) {
      return fallback;
    }
    String text = value.get().strip().toLowerCase(Locale.ROOT);
    int power = text.isEmpty() ? 0 : SIZE_SUFFIXES.indexOf(text.charAt(text.length() - 1)) + 1;
    String digits = power == 0 ? text : text.substring(0, text.length() - 1);
    return parse(name, digits, 1L << (10 * power), "a size such as 65536, 64k, 64m or 1g");
  }

  private long parse(String name, String digits, long unit, String expected) {
    try {
      long value = Math.multiplyExact(Long.parseLong(digits), unit);
      if (value >= 0) {
        return value;
      }
    } catch (NumberFormatException | ArithmeticException refusedBelow) {
      // The message is the same as for a negative value.
    }
    throw refusal(name, expected);
  }

  private MpiException refusal(String name, String expected) {
    return new MpiException(
        Kind.ARGUMENT,
        "rank %d: the setting %s is \"%s\", but must be %s"
            .formatted(job.rank(), name, job.setting(name).orElse(""), expected));
  }
}
