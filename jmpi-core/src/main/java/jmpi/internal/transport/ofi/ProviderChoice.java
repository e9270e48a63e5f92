package jmpi.internal.transport.ofi;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.transport.ListenAddress;

/** Takes libfabric's best provider, on the interface by which a rank's peers reach it. */
final class ProviderChoice {
  /** Any will do, since nothing is sent to it. */
  private static final int DISCARD_PORT = 9;

  private ProviderChoice() {}

  static Provider among(Libfabric library, Job job, int[] peers, InetAddress listening) {
    boolean remote = IntStream.of(peers).anyMatch(it -> job.hostOf(it) != job.hostOf(job.rank()));
    List<Provider> offered = library.providers(remote);
    String asked = Objects.requireNonNullElse(System.getenv("FI_PROVIDER"), "");
    if (offered.isEmpty()) {
      throw new MpiException(
          Kind.IO,
          "it has no provider with reliable datagrams and remote reads"
              + (asked.isEmpty() ? "" : " for FI_PROVIDER=" + asked)
              + "; FI_LOG_LEVEL=info tells why");
    }
    Optional<InetAddress> wanted =
        listening.isAnyLocalAddress() ? towards(job, peers) : Optional.of(listening);
    Provider best = onDeviceWith(wanted, offered);
    if (isLoopback(best) && !ListenAddress.isLocal(job, peers)) {
      throw new MpiException(
          Kind.IO,
          "the provider %s is on %s, which other hosts cannot reach; see FI_%s_IFACE"
              .formatted(best.name(), best.device(), best.coreName().toUpperCase(Locale.ROOT)));
    }
    if (best.usesSockets() && !asked.split(";", -1)[0].equalsIgnoreCase(best.coreName())) {
      job.notice(
          "libfabric finds no fast fabric on %s, so --transport ofi uses its provider %s"
              .formatted(job.hostName(job.rank()), best.coreName()));
    }
    return best;
  }

  static boolean isLoopback(Provider provider) {
    return provider.source().filter(InetAddress::isLoopbackAddress).isPresent();
  }

  /** An endpoint speaks only one version of IP, so all hosts take IPv4 where the device has it. */
  private static Provider onDeviceWith(Optional<InetAddress> wanted, List<Provider> offered) {
    Provider first = offered.getFirst();
    List<Provider> alike = offered.stream().filter(it -> it.name().equals(first.name())).toList();
    Provider match =
        alike.stream().filter(it -> it.source().equals(wanted)).findFirst().orElse(first);
    return Stream.concat(Stream.of(match), alike.stream())
        .filter(it -> it.device().equals(match.device()))
        .filter(it -> it.source().filter(Inet4Address.class::isInstance).isPresent())
        .findFirst()
        .orElse(match);
  }

  /** This host's end of the route to the first peer elsewhere. */
  private static Optional<InetAddress> towards(Job job, int[] peers) {
    for (int peer : peers) {
      if (job.hostOf(peer) != job.hostOf(job.rank()) && !job.addressesOf(peer).isEmpty()) {
        try (DatagramSocket socket = new DatagramSocket(null)) {
          socket.connect(job.addressesOf(peer).getFirst(), DISCARD_PORT);
          return Optional.of(socket.getLocalAddress());
        } catch (IOException | UncheckedIOException noRoute) {
          return Optional.empty();
        }
      }
    }
    return Optional.empty();
  }
}
