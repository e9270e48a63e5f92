package jmpi.launcher.job;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import jmpi.launcher.spi.LaunchException;

/** Fills in patterns such as {@code out.%r}, for the prefixes of lines and the names of files. */
public final class RankLabels {
  private final Map<Integer, String> hosts = new ConcurrentHashMap<>();
  private final long startNanos = System.nanoTime();
  private volatile int digits;

  RankLabels() {}

  /** Gives the pattern back, if it has no other letter than these after a percent sign. */
  public static String checked(String option, String pattern, String letters) {
    if (pattern.replaceAll("%[%" + letters + "]", "").contains("%")) {
      throw LaunchException.usage(
          "%s %s: after %% comes one of the letters %s, or another %%"
              .formatted(option, pattern, letters));
    }
    return pattern;
  }

  /** The first size fixes the width of padded ranks, so that a rank keeps its file. */
  void sizeIs(int ranks) {
    digits = digits > 0 ? digits : Integer.toString(ranks).length();
  }

  void hostIs(int rank, String host) {
    hosts.put(rank, host);
  }

  String fill(String pattern, int rank, boolean error) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < pattern.length(); i++) {
      char next = pattern.charAt(i);
      text.append(next == '%' ? field(pattern.charAt(++i), rank, error) : String.valueOf(next));
    }
    return text.toString();
  }

  private String field(char letter, int rank, boolean error) {
    String number = Integer.toString(rank);
    return switch (letter) {
      case 'r' -> number;
      case 'R' -> "0".repeat(Math.max(digits - number.length(), 0)) + number;
      case 'h' -> hosts.getOrDefault(rank, "");
      case 's' -> error ? "stderr" : "stdout";
      case 'g' -> "0";
      case 't' -> Long.toString(TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos));
      case 'd' -> LocalDateTime.now(ZoneId.systemDefault()).format(Date.AS_CTIME);
      default -> "%";
    };
  }

  /** A class of its own, so that only a job with timestamps loads the formatter. */
  private static final class Date {
    static final DateTimeFormatter AS_CTIME =
        DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss uuuu", Locale.US);
  }
}
