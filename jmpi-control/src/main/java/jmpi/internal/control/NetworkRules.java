package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.List;

/**
 * Which addresses and ports a job may use.
 *
 * @param include interface names and subnets, best first; empty for all
 * @param exclude interface names and subnets
 * @param lowPort the first port, or 0 for any
 * @param silenceMillis how long jmpirun and an agent wait for a sign of each other
 */
public record NetworkRules(
    List<String> include, List<String> exclude, int lowPort, int highPort, int silenceMillis) {

  static NetworkRules read(FieldReader in) throws ProtocolException {
    return new NetworkRules(in.texts(), in.texts(), in.number(), in.number(), in.number());
  }

  void write(FieldWriter out) {
    out.texts(include).texts(exclude).number(lowPort).number(highPort).number(silenceMillis);
  }
}
