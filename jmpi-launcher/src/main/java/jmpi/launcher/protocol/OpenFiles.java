package jmpi.launcher.protocol;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.util.Optional;
import jmpi.launcher.spi.LaunchException;

/**
 * The limit on open files of this process, and so of the ranks that it starts. A JVM raises its
 * soft limit to the hard one by itself; this raises the hard one, which takes a privilege.
 */
public final class OpenFiles {
  /** What a JVM of jmpi's holds before its first rank or peer, with the compiler at work. */
  private static final int BASE = 48;

  /** Two ranks that begin to talk at once open a connection each. */
  private static final int PER_PEER = 2;

  /** Three pipes, where a command such as srun reaches the host. */
  private static final int PER_HOST = 3;

  /** Left for the program's own files, where the limit can be raised. */
  private static final int SPARE = 128;

  private static final String LINE = "Max open files";

  private OpenFiles() {}

  /**
   * Makes room for this process.
   *
   * @param processes how many it starts for ranks, each with two pipes
   * @param ranks how many connect to it
   * @param hosts how many it logs in to
   * @param tcpPeers how many others a rank may reach over TCP
   * @return a notice, if ranks that talk to all their peers would run out
   * @throws LaunchException if the job cannot start under the limit
   */
  public static Optional<String> provide(int processes, int ranks, int hosts, int tcpPeers) {
    long need = BASE + 2L * processes + ranks + (long) PER_HOST * hosts;
    long ranksNeed =
        BASE + (long) PER_PEER * tcpPeers * Math.ceilDiv(ranks, Math.max(processes, 1));
    long wanted = Math.max(need, ranksNeed) + SPARE;
    long limit = limit();
    if (limit >= wanted || Call.raiseTo(2 * wanted)) {
      return Optional.empty();
    }
    if (limit < need) {
      throw LaunchException.failure(shortage(limit, "this job needs at least " + need, wanted));
    }
    // Ranks connect on first use, so most programs need far fewer.
    return limit < ranksNeed
        ? Optional.of(shortage(limit, "a rank that talks to all others needs " + ranksNeed, wanted))
        : Optional.empty();
  }

  private static String shortage(long limit, String need, long wanted) {
    return ("the limit on open files is %d, and %s; raise it with ulimit -n %d, or if that is"
            + " refused, have nofile raised in /etc/security/limits.conf")
        .formatted(limit, need, Math.max(Long.highestOneBit(wanted) * 2, 1024));
  }

  /** Only Linux tells it this cheaply, and the other systems' limits are high. */
  private static long limit() {
    try (InputStream in = new FileInputStream("/proc/self/limits")) {
      String text = new String(in.readAllBytes(), ISO_8859_1);
      String rest = text.substring(text.indexOf(LINE) + LINE.length()).stripLeading();
      return Long.parseLong(rest.substring(0, rest.indexOf(' ')));
    } catch (IOException | NumberFormatException unknownOrUnlimited) {
      return Long.MAX_VALUE;
    }
  }

  /** A class of its own, so that a job with enough files loads nothing for it. */
  private static final class Call {
    private static final int RLIMIT_NOFILE = 7;

    @SuppressWarnings("restricted")
    static boolean raiseTo(long files) {
      Linker linker = Linker.nativeLinker();
      try (Arena arena = Arena.ofConfined()) {
        int result =
            (int)
                linker
                    .downcallHandle(
                        linker.defaultLookup().findOrThrow("setrlimit"),
                        FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS))
                    .invokeExact(RLIMIT_NOFILE, arena.allocateFrom(JAVA_LONG, files, files));
        return result == 0;
      } catch (Throwable tooFewFilesEvenForThis) {
        return false;
      }
    }
  }
}
