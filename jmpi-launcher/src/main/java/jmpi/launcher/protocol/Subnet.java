package jmpi.launcher.protocol;

import java.math.BigInteger;
import java.net.InetAddress;

/** A range of addresses, such as {@code 10.1.0.0/16}. */
public record Subnet(InetAddress base, int prefixBits) {
  /**
   * Reads ADDRESS/BITS, with no look-up of a name.
   *
   * @throws IllegalArgumentException for any other text
   */
  public static Subnet parse(String text) {
    int slash = text.indexOf('/');
    InetAddress base = InetAddress.ofLiteral(text.substring(0, Math.max(0, slash)));
    int bits = Integer.parseInt(text.substring(slash + 1));
    if (bits < 0 || bits > Byte.SIZE * base.getAddress().length) {
      throw new IllegalArgumentException("a prefix of " + bits + " bits");
    }
    return new Subnet(base, bits);
  }

  public boolean contains(InetAddress address) {
    byte[] own = base.getAddress();
    byte[] other = address.getAddress();
    int differingBits = new BigInteger(1, own).xor(new BigInteger(1, other)).bitLength();
    return own.length == other.length && differingBits <= Byte.SIZE * own.length - prefixBits;
  }
}
