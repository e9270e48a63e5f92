package jmpi.launcher.hosts;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import jmpi.launcher.binding.Level;
import jmpi.launcher.binding.Topology;

/** The machine that jmpirun runs on: which names mean it, and what it has. */
public final class ThisMachine {
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "::1");

  private ThisMachine() {}

  /** Judges by the name alone, and asks no name server. */
  public static boolean isCalled(String name) {
    return LOOPBACK.contains(name.toLowerCase(Locale.ROOT)) || sameHost(name, ownName());
  }

  /** Whether the name or address leads to one of this machine's interfaces. */
  public static boolean answersTo(String name) {
    try {
      for (InetAddress address : InetAddress.getAllByName(name)) {
        if (NetworkInterface.getByInetAddress(address) != null) {
          return true;
        }
      }
      return false;
    } catch (IOException unknown) {
      return false; // It may still be an alias in the SSH configuration.
    }
  }

  /** Whether the names are equal, or one is the other with a domain. */
  static boolean sameHost(String first, String second) {
    String a = first.toLowerCase(Locale.ROOT);
    String b = second.toLowerCase(Locale.ROOT);
    return a.equals(b) || a.startsWith(b + ".") || b.startsWith(a + ".");
  }

  /** Its parts. A container's CPU quota shows in the JVM's count of processors, and only there. */
  static int count(Level level) {
    return Math.min(Topology.local().count(level), Runtime.getRuntime().availableProcessors());
  }

  private static String ownName() {
    Path kernelsName = Path.of("/proc/sys/kernel/hostname");
    try {
      return Files.exists(kernelsName)
          ? Files.readAllLines(kernelsName).getFirst()
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException unknown) {
      return "localhost";
    }
  }
}
