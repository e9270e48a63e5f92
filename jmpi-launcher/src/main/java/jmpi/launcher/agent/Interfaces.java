package jmpi.launcher.agent;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import jmpi.internal.control.NetworkRules;
import jmpi.launcher.protocol.Subnet;

/** Chooses the addresses of this host that others may try. */
final class Interfaces {
  private Interfaces() {}

  /** An address, with the name and speed of its interface. */
  record Address(String device, InetAddress address, int megabits) {
    boolean matches(String rule) {
      if (rule.contains("/")) {
        return Subnet.parse(rule).contains(address);
      }
      return rule.endsWith("*")
          ? device.startsWith(rule.substring(0, rule.length() - 1))
          : device.equals(rule);
    }

    /** Keys to sort by. Comparator's own combinations are lambdas that no start-up cache holds. */
    int[] order(List<String> include) {
      return new int[] {firstMatch(include), -megabits, address instanceof Inet4Address ? 0 : 1};
    }

    /** The index of the first rule that matches, or the number of rules. */
    int firstMatch(List<String> rules) {
      return (int) rules.stream().takeWhile(rule -> !matches(rule)).count();
    }
  }

  static List<Address> ofThisHost() throws SocketException {
    List<Address> all = new ArrayList<>();
    for (NetworkInterface device : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      if (device.isUp()) {
        int megabits = speedOf(device.getName());
        for (InetAddress address : Collections.list(device.getInetAddresses())) {
          all.add(new Address(device.getName(), address, megabits));
        }
      }
    }
    return all;
  }

  private static int speedOf(String device) {
    try {
      return Integer.parseInt(Files.readString(Path.of("/sys/class/net", device, "speed")).strip());
    } catch (IOException | IllegalArgumentException e) {
      return -1;
    }
  }

  /** In the order of the include list, then fastest first, then IPv4; loopback as a last resort. */
  static List<InetAddress> choose(List<Address> all, NetworkRules rules) {
    List<String> include = rules.include();
    List<InetAddress> allowed =
        all.stream()
            .filter(own -> own.address() instanceof Inet4Address || isRoutable(own.address()))
            .filter(own -> include.isEmpty() || own.firstMatch(include) < include.size())
            .filter(own -> rules.exclude().stream().noneMatch(own::matches))
            .sorted((one, other) -> Arrays.compare(one.order(include), other.order(include)))
            .map(Address::address)
            .toList();
    List<InetAddress> outward =
        allowed.stream().filter(address -> !address.isLoopbackAddress()).toList();
    return outward.isEmpty() ? allowed : outward;
  }

  /** An IPv6 link-local address means nothing without the caller's own interface. */
  private static boolean isRoutable(InetAddress address) {
    return !address.isLinkLocalAddress();
  }
}
