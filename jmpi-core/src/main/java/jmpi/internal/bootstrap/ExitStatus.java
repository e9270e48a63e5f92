package jmpi.internal.bootstrap;

import java.util.OptionalInt;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Learns the argument of {@code System.exit}, which a shutdown hook is not told. The JDK logs it
 * before it runs the hooks. With another logging back end, or after a signal, it stays unknown.
 */
final class ExitStatus extends Handler {
  private static final String CALL = "Runtime.exit(";

  /** Held, because a logger that nobody holds is collected with its settings. */
  private final Logger logger = Logger.getLogger("java.lang.Runtime");

  private final boolean endsRankOnly;
  private volatile OptionalInt status = OptionalInt.empty();

  private ExitStatus(boolean endsRankOnly) {
    this.endsRankOnly = endsRankOnly;
  }

  static ExitStatus watch() {
    return install(new ExitStatus(false));
  }

  /** While the result is held, an exit by a rank that is threads ends that rank, not the JVM. */
  static ExitStatus confineToRanks() {
    return install(new ExitStatus(true));
  }

  private static ExitStatus install(ExitStatus watcher) {
    if (!watcher.logger.isLoggable(Level.FINE)) {
      watcher.logger.setUseParentHandlers(false);
      watcher.logger.setLevel(Level.FINE);
    }
    watcher.logger.addHandler(watcher);
    return watcher;
  }

  OptionalInt status() {
    return status;
  }

  @Override
  public void publish(LogRecord record) {
    String call = record.getThrown() == null ? null : record.getThrown().getMessage();
    if (call == null || !call.startsWith(CALL)) {
      return;
    }
    int given = Integer.parseInt(call, CALL.length(), call.length() - 1, 10);
    if (endsRankOnly && ThreadRank.find().isPresent()) {
      ThreadRanks.exit(given);
    }
    if (status.isEmpty()) {
      status = OptionalInt.of(given);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
