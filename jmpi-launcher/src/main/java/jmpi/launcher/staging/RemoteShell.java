package jmpi.launcher.staging;

import jmpi.launcher.spi.Host;

/**
 * A way of running a POSIX shell on other hosts. The command is one plain word, and all else goes
 * to its standard input, so no login shell ever sees anything that needs quoting.
 */
public interface RemoteShell extends AutoCloseable {
  /** The whole command. */
  String PROGRAM = "/bin/sh";

  /** How many host time-outs may pass where a host has more to do than answer. */
  int SLOW_START = 8;

  /**
   * Starts a shell. Called for many hosts at once.
   *
   * @throws jmpi.launcher.spi.LaunchException with host, cause and fix
   */
  Process open(Host host) throws InterruptedException;

  /** Drops what connections are left. */
  @Override
  default void close() {}
}
