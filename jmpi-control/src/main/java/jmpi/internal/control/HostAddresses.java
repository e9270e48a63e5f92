package jmpi.internal.control;

import java.net.InetAddress;
import java.net.ProtocolException;
import java.util.ArrayList;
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

  public static HostAddresses read(FieldReader in) throws ProtocolException {
    return new HostAddresses(in.addresses(), in.number());
  }

  public FieldWriter write(FieldWriter out) {
    return out.addresses(addresses).number(probePort);
  }

  public static List<HostAddresses> readAll(FieldReader in) throws ProtocolException {
    List<HostAddresses> endpoints = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      endpoints.add(read(in));
    }
    return endpoints;
  }

  public static FieldWriter writeAll(List<HostAddresses> endpoints) {
    FieldWriter out = new FieldWriter().number(endpoints.size());
    endpoints.forEach(endpoint -> endpoint.write(out));
    return out;
  }
}
