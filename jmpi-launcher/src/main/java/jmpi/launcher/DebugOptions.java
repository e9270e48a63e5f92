package jmpi.launcher;

import java.util.Map;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.protocol.DebugRequest;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** The options that put one rank under a debugger. */
final class DebugOptions {
  private static final int MAX_PORT = 65_535;

  final @Nullable String rank;
  final @Nullable Integer port;

  DebugOptions(Options given) {
    rank = given.text(Option.DEBUG);
    port = given.integer(Option.DEBUG_PORT);
  }

  Map<String, String> settings() {
    if (port != null && (port < 1 || port > MAX_PORT)) {
      throw LaunchException.usage("--debug-port takes a port from 1 to 65535, not " + port);
    }
    if (rank == null) {
      if (port != null) {
        throw LaunchException.usage("--debug-port needs --debug RANK");
      }
      return Map.of();
    }
    int wanted = port == null ? DebugRequest.USUAL_OR_FREE_PORT : port;
    return new DebugRequest(number(rank), wanted).toSettings();
  }

  /** Refuses a rank that a job of this size lacks. */
  void checkAgainst(int ranks) {
    if (rank != null && number(rank) >= ranks) {
      throw LaunchException.usage(
          "--debug " + rank + " names no rank: the job's are 0 to " + (ranks - 1));
    }
  }

  private static int number(String rank) {
    if (!rank.matches("[0-9]{1,9}")) {
      throw LaunchException.usage("--debug takes the number of one rank, not '" + rank + "'");
    }
    return Integer.parseInt(rank);
  }
}
