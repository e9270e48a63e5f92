package jmpi.launcher.hostfile;

import java.util.Locale;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One host of a hostfile, with all of its lines added up.
 *
 * @param name the name or address as it was first spelled, without brackets
 * @param user the account to log in to, if one was named
 * @param port the SSH port, or 0 if none was named
 * @param slots how many ranks it takes, or empty for as many as it has cores
 * @param maxSlots how many ranks it takes when oversubscribed, or empty for any number
 */
public record HostEntry(
    String name, @Nullable String user, int port, OptionalInt slots, OptionalInt maxSlots) {
  /** A host with nothing but a name and slots. */
  public static HostEntry of(String name, int slots) {
    return new HostEntry(name, null, 0, OptionalInt.of(slots), OptionalInt.empty());
  }

  /** This host with that many slots. */
  public HostEntry withSlots(int count) {
    return new HostEntry(name, user, port, OptionalInt.of(count), maxSlots);
  }

  /** What all spellings of one login have in common. */
  public String key() {
    return (user == null ? "" : user) + "@" + name.toLowerCase(Locale.ROOT) + " " + port;
  }
}
