package jmpi.internal.bootstrap;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;

/** Reads a job's settings, and refuses values that make no sense. */
public record Settings(Job job) {
  public static final String DEADLOCK_INTERVAL = "deadlock.interval";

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
    try {
      return value.isEmpty()
          ? fallback
          : Numbers.whole(value.get().strip(), 0, Long.MAX_VALUE, name);
    } catch (CommandException e) {
      throw refusal(name, "a whole number");
    }
  }

  /** A time in seconds, such as 60 or 0.5. */
  public Duration seconds(String name, Duration fallback) {
    Optional<String> value = job.setting(name);
    if (value.isEmpty()) {
      return fallback;
    }
    try {
      double seconds = Numbers.real(value.get().strip(), name);
      if (seconds >= 0) {
        return Duration.ofNanos((long) (seconds * 1e9));
      }
    } catch (CommandException refusedBelow) {
      // The message is the same as for a negative time.
    }
    throw refusal(name, "a number of seconds");
  }

  /** How long ranks must stand still to be a deadlock, or zero if nothing is to be ended for it. */
  public Duration deadlockInterval() {
    return seconds(DEADLOCK_INTERVAL, Duration.ofSeconds(2));
  }

  /** A size such as 65536, 64k, 64M or 1g. */
  public long bytes(String name, long fallback) {
    Optional<String> value = job.setting(name);
    try {
      return value.isEmpty() ? fallback : Numbers.bytes(value.get().strip(), name);
    } catch (CommandException e) {
      throw refusal(name, "a size such as 65536, 64k, 64m or 1g");
    }
  }

  private MpiException refusal(String name, String expected) {
    return new MpiException(
        Kind.ARGUMENT,
        "rank %d: the setting %s is \"%s\", but must be %s"
            .formatted(job.rank(), name, job.setting(name).orElse(""), expected));
  }
}
