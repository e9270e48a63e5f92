package jmpi.internal.transport.tcp;

import java.net.InetAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/**
 * All that it takes to connect to a port, as in {@code jmpi1/127.0.0.1,10.0.0.7/40123/TOKEN}.
 *
 * @param token in hexadecimal, the fingerprint of the port's TLS key and then the port's secret
 */
record PortName(List<InetAddress> addresses, int port, String token) {
  static final int SECRET_BYTES = 16;
  private static final int FINGERPRINT_DIGITS = 64;
  private static final int MAX_PORT = 65_535;

  /** An editor may have put a byte order mark before a name that was saved in a file. */
  private static final Pattern FORM =
      Pattern.compile("\\uFEFF?\\s*jmpi1/([0-9a-fA-F.:,]{1,400})/(\\d{1,5})/([0-9a-f]{96})\\s*");

  static PortName parse(String text) {
    Matcher parts = FORM.matcher(text);
    try {
      if (parts.matches() && Integer.parseInt(parts.group(2)) <= MAX_PORT) {
        return new PortName(
            Arrays.stream(parts.group(1).split(",", -1)).map(InetAddress::ofLiteral).toList(),
            Integer.parseInt(parts.group(2)),
            parts.group(3));
      }
    } catch (IllegalArgumentException refusedBelow) {
      // The message is the same as for any other text.
    }
    throw new MpiException(
        Kind.ARGUMENT, "that is not the name of a port, which reads jmpi1/ADDRESSES/NUMBER/TOKEN");
  }

  byte[] fingerprint() {
    return HexFormat.of().parseHex(token, 0, FINGERPRINT_DIGITS);
  }

  byte[] secret() {
    return HexFormat.of().parseHex(token, FINGERPRINT_DIGITS, token.length());
  }

  String text() {
    return "jmpi1/" + hosts() + "/" + port + "/" + token;
  }

  /** Leaves out the token, which must never reach a log. */
  @Override
  public String toString() {
    return "port " + port + " of " + hosts();
  }

  private String hosts() {
    return addresses.stream()
        .map(address -> address.getHostAddress().replaceFirst("%.*", ""))
        .collect(Collectors.joining(","));
  }
}
