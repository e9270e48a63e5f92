package jmpi.internal.transport.tcp;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/**
 * How to reach a rank. Cards travel through the launcher, so they can be trusted.
 *
 * @param address the one address on which it listens, or the wildcard
 * @param mark tells its listener from any other on the same port of another address; no secret
 * @param fingerprint of its TLS certificate, or empty if the job is not encrypted
 */
@SuppressWarnings("ArrayRecordComponent") // Cards are never compared.
record Card(InetAddress address, int port, long mark, byte[] fingerprint) {
  byte[] encode() {
    byte[] host = address.getAddress();
    return ByteBuffer.allocate(18 + host.length + fingerprint.length)
        .putInt(Handshake.PROTOCOL)
        .put((byte) host.length)
        .put(host)
        .putInt(port)
        .putLong(mark)
        .put((byte) fingerprint.length)
        .put(fingerprint)
        .array();
  }

  static Card decode(int peer, byte[] bytes) {
    String refusal = "rank " + peer + " runs another version of jmpi";
    try {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      if (in.getInt() != Handshake.PROTOCOL) {
        throw new MpiException(Kind.STATE, refusal);
      }
      return new Card(InetAddress.getByAddress(field(in)), in.getInt(), in.getLong(), field(in));
    } catch (BufferUnderflowException | UnknownHostException e) {
      throw new MpiException(Kind.STATE, refusal, e);
    }
  }

  private static byte[] field(ByteBuffer in) {
    byte[] field = new byte[Byte.toUnsignedInt(in.get())];
    in.get(field);
    return field;
  }
}
