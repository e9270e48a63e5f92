package jmpi.internal.transport;

import java.io.IOException;
import java.net.BindException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolFamily;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;

/**
 * Where a rank listens, by the settings {@code tcp.bind} and {@code tcp.ports}.
 *
 * @param lowPort 0 to let the system choose
 */
public record ListenAddress(InetAddress address, int lowPort, int highPort) {
  private static final int MAX_PORT = 65_535;
  private static final int MOST_ADDRESSES = 8;

  /** Where these peers can reach this rank. An id from {@link Job#MOST_IDS} is another job's. */
  public static ListenAddress of(Job job, int[] peers) throws IOException {
    boolean forOtherJobs = false;
    for (int peer : peers) {
      forOtherJobs |= peer >= Job.MOST_IDS;
    }
    Optional<String> bind = job.setting("tcp.bind").map(String::strip).filter(s -> !s.isEmpty());
    InetAddress address;
    // What jmpirun chose suits only the hosts of its own job.
    boolean automatic = job.setting("tcp.bind.auto").orElse("").equals("true");
    if (bind.isPresent() && !(forOtherJobs && automatic)) {
      address = resolve(bind.get());
    } else {
      address =
          !forOtherJobs && isLocal(job, peers) ? InetAddress.getLoopbackAddress() : wildcard();
    }
    String ports = job.setting("tcp.ports").orElse("").strip();
    if (ports.isEmpty()) {
      return new ListenAddress(address, 0, 0);
    }
    Matcher range = Pattern.compile("(\\d{1,5})(?:\\s*[-:]\\s*(\\d{1,5}))?").matcher(ports);
    if (range.matches()) {
      int low = Integer.parseInt(range.group(1));
      int high = range.group(2) == null ? low : Integer.parseInt(range.group(2));
      if (0 < low && low <= high && high <= MAX_PORT) {
        return new ListenAddress(address, low, high);
      }
    }
    throw new MpiException(
        Kind.ARGUMENT,
        "the setting tcp.ports must be LOW-HIGH, from 1 to " + MAX_PORT + ", not '" + ports + "'");
  }

  /** A socket of the address's own family spares every packet the way through the IPv6 code. */
  public static ProtocolFamily familyOf(InetAddress address) {
    return address instanceof Inet4Address
        ? StandardProtocolFamily.INET
        : StandardProtocolFamily.INET6;
  }

  /**
   * Listens on the first free port. Each rank starts elsewhere in the range, to meet few others.
   */
  public ServerSocketChannel listen(int rank, int backlog) throws IOException {
    int ports = highPort - lowPort + 1;
    for (int tried = 1; ; tried++) {
      ServerSocketChannel listener =
          address.isAnyLocalAddress()
              ? ServerSocketChannel.open()
              : ServerSocketChannel.open(familyOf(address));
      try {
        listener.configureBlocking(false);
        int port = lowPort + (rank + tried - 1) % ports;
        return listener.bind(new InetSocketAddress(address, port), backlog);
      } catch (IOException e) {
        listener.close();
        if (tried == ports || !(e instanceof BindException)) {
          String range = lowPort == 0 ? "" : ", ports " + lowPort + "-" + highPort;
          throw new IOException(address.getHostAddress() + range + ": " + e.getMessage(), e);
        }
      }
    }
  }

  /**
   * Where a rank of another job should try. Loopback is first, as it fails at once if it is wrong.
   */
  public List<InetAddress> forOtherJobs() throws SocketException {
    if (!address.isAnyLocalAddress()) {
      return List.of(address);
    }
    List<InetAddress> addresses = new ArrayList<>(List.of(InetAddress.getLoopbackAddress()));
    NetworkInterface.networkInterfaces()
        .flatMap(NetworkInterface::inetAddresses)
        .filter(own -> !own.isLoopbackAddress() && !own.isLinkLocalAddress())
        .sorted(Comparator.comparing(own -> !(own instanceof Inet4Address)))
        .limit(MOST_ADDRESSES)
        .forEach(addresses::add);
    return addresses;
  }

  private static InetAddress wildcard() {
    return new InetSocketAddress(0).getAddress();
  }

  /** Whether loopback reaches all of these peers. */
  public static boolean isLocal(Job job, int[] peers) {
    for (int peer : peers) {
      if (job.hostOf(peer) != job.hostOf(job.rank())) {
        List<InetAddress> addresses = job.addressesOf(peer);
        if (addresses.isEmpty() || !addresses.stream().allMatch(InetAddress::isLoopbackAddress)) {
          return false;
        }
      }
    }
    return true;
  }

  /** An interface's name serves every host of a job, where an address serves only one. */
  private static InetAddress resolve(String name) throws IOException {
    NetworkInterface device = NetworkInterface.getByName(name);
    try {
      return device == null
          ? InetAddress.ofLiteral(name)
          : device
              .inetAddresses()
              .filter(address -> !address.isLinkLocalAddress())
              .min(Comparator.comparing(address -> !(address instanceof Inet4Address)))
              .orElseThrow(() -> new IOException("the interface " + name + " has no address"));
    } catch (IllegalArgumentException e) {
      throw new MpiException(
          Kind.ARGUMENT,
          "the setting tcp.bind must be an IP address or a network interface, not '" + name + "'",
          e);
    }
  }
}
