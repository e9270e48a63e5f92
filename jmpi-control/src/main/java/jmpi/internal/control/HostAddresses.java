package jmpi.internal.control;

import java.net.InetAddress;
import java.net.ProtocolException;
import java.util.List;

/**
 * Where a host might be reached.
 *
 * @param addresses its candidates, best first
 * @param probePort where its agent answers probes, or 0 if there is nothing to find out
 */
public record HostAddresses(List<InetAddress> addresses, int probePort) {
  /** A host whose agent never answered. */
  public static final HostAddresses NONE = new HostAddresses(List.of(), 0);

  static HostAddresses read(FieldReader in) throws ProtocolException {
    return new HostAddresses(in.addresses(), in.number());
  }

  void write(FieldWriter out) {
    out.addresses(addresses).number(probePort);
  }
}
