package jmpi.launcher.spi;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A machine that runs one agent. Equal hosts share an agent.
 *
 * @param name the name or address as the user spelled it, without user and port
 * @param user the account to log in to, if the user named one
 * @param port the SSH port, or 0 if the user named none
 * @param local whether this is jmpirun's own machine, whose agent then runs inside jmpirun
 */
public record Host(String name, @Nullable String user, int port, boolean local) {
  /** The host of a job that names none. */
  public static final Host LOCAL = new Host("localhost", null, 0, true);

  /** Spelled out, since linking a record's own would add to every job's start. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Host host
        && name.equals(host.name)
        && Objects.equals(user, host.user)
        && port == host.port
        && local == host.local;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
