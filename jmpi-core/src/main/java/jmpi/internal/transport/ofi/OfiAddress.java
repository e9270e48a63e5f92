package jmpi.internal.transport.ofi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * How to reach a rank's endpoint.
 *
 * @param protocol the provider's, which differs between some versions of one provider
 * @param format of the name, such as IPv4 or IPv6
 * @param name what {@code fi_getname} gave
 */
@SuppressWarnings("ArrayRecordComponent") // Addresses are never compared.
record OfiAddress(String provider, long protocol, long format, long nonce, byte[] name) {
  byte[] encode() {
    byte[] text = provider.getBytes(UTF_8);
    return ByteBuffer.allocate(Integer.BYTES + text.length + 3 * Long.BYTES + name.length)
        .putInt(text.length)
        .put(text)
        .putLong(protocol)
        .putLong(format)
        .putLong(nonce)
        .put(name)
        .array();
  }

  static OfiAddress decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    String provider = new String(take(in, in.getInt()), UTF_8);
    return new OfiAddress(
        provider, in.getLong(), in.getLong(), in.getLong(), take(in, in.remaining()));
  }

  boolean speaksTo(OfiAddress other) {
    return provider.equals(other.provider) && protocol == other.protocol && format == other.format;
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
