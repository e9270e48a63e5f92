package jmpi.launcher.protocol;

import java.net.InetAddress;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import jmpi.internal.bootstrap.FieldReader;
import jmpi.internal.bootstrap.FieldWriter;

/**
 * Where a host might be reached.
 *
 * @param addresses its candidates, best first
 * @param probePort where its agent answers probes, or 0 if there is nothing to find out
 */
public record Endpoint(List<InetAddress> addresses, int probePort) {
  /** A host whose agent never answered. */
  public static final Endpoint NONE = new Endpoint(List.of(), 0);

  public static Endpoint read(FieldReader in) throws ProtocolException {
    return new Endpoint(in.addresses(), in.number());
  }

  public FieldWriter write(FieldWriter out) {
    return out.addresses(addresses).number(probePort);
  }

  public static List<Endpoint> readAll(FieldReader in) throws ProtocolException {
    List<Endpoint> endpoints = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      endpoints.add(read(in));
    }
    return endpoints;
  }

  public static FieldWriter writeAll(List<Endpoint> endpoints) {
    FieldWriter out = new FieldWriter().number(endpoints.size());
    endpoints.forEach(endpoint -> endpoint.write(out));
    return out;
  }
}
