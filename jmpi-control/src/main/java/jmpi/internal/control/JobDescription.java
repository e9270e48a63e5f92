package jmpi.internal.control;

import java.net.InetAddress;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The job as the ranks of one host see it.
 *
 * @param secret in hexadecimal
 * @param hostOfRank each rank's index into {@code hostNames} and {@code addresses}
 * @param jvmOfRank a number that is equal for ranks that are threads of one JVM
 * @param addresses where each host can be reached from this one, best first
 */
public record JobDescription(
    String id,
    String secret,
    List<Integer> hostOfRank,
    List<Integer> jvmOfRank,
    List<String> hostNames,
    List<List<InetAddress>> addresses,
    Map<String, String> settings) {

  /** Stands before the name of a setting that yields to a rank's own property or variable. */
  public static final String DEFAULT = "default.";

  static JobDescription read(FieldReader in) throws ProtocolException {
    return new JobDescription(
        in.text(), in.text(), in.numbers(), in.numbers(), in.texts(), readLists(in), in.pairs());
  }

  private static List<List<InetAddress>> readLists(FieldReader in) throws ProtocolException {
    List<List<InetAddress>> addresses = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      addresses.add(List.copyOf(in.addresses()));
    }
    return addresses;
  }

  FieldWriter write(FieldWriter out) {
    out.text(id).text(secret).numbers(hostOfRank).numbers(jvmOfRank).texts(hostNames);
    out.number(addresses.size());
    for (List<InetAddress> ofHost : addresses) {
      out.addresses(ofHost);
    }
    return out.pairs(settings);
  }

  /** The same job, with what one host has found out about the network. */
  public JobDescription with(List<List<InetAddress>> found, Map<String, String> allSettings) {
    return new JobDescription(id, secret, hostOfRank, jvmOfRank, hostNames, found, allSettings);
  }

  @Override
  public String toString() {
    return id; // The secret must never reach a log.
  }
}
