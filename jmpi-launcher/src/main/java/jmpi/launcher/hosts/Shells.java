package jmpi.launcher.hosts;

import java.util.function.Predicate;
import java.util.function.Supplier;
import jmpi.launcher.spi.Host;
import jmpi.launcher.staging.CommandShell;
import jmpi.launcher.staging.RemoteShell;
import org.jspecify.annotations.Nullable;

/** Opens a plain shell on this machine, and sets up logins only once another host needs one. */
final class Shells implements RemoteShell {
  private final Predicate<Host> isHere;
  private final Supplier<RemoteShell> setUp;
  private @Nullable RemoteShell logins;

  Shells(Predicate<Host> isHere, Supplier<RemoteShell> setUp) {
    this.isHere = isHere;
    this.setUp = setUp;
  }

  @Override
  public Process open(Host host) throws InterruptedException {
    return (isHere.test(host) ? new CommandShell(_ -> new ProcessBuilder(PROGRAM)) : logins())
        .open(host);
  }

  private synchronized RemoteShell logins() {
    if (logins == null) {
      logins = setUp.get();
    }
    return logins;
  }

  @Override
  public synchronized void close() {
    if (logins != null) {
      logins.close();
    }
  }
}
