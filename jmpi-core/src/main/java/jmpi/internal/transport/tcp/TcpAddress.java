package jmpi.internal.transport.tcp;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/**
 * How to reach a rank. Addresses travel through the launcher or between proven ranks, so they can
 * be trusted.
 *
 * @param address the one address on which it listens, or the wildcard
 * @param mark tells its listener from any other on the same port of another address; no secret
 * @param fingerprint of its TLS certificate, or empty if the job is not encrypted
 * @param addresses of its host, for ranks of other jobs, which have no other way to learn them
 */
@SuppressWarnings("ArrayRecordComponent") // Addresses are never compared.
record TcpAddress(
    InetAddress address, int port, long mark, byte[] fingerprint, List<InetAddress> addresses) {
  private static final int MOST_ADDRESS_BYTES = 17;

  TcpAddress(InetAddress address, int port, long mark, byte[] fingerprint) {
    this(address, port, mark, fingerprint, List.of());
  }

  TcpAddress with(List<InetAddress> ofHost) {
    return new TcpAddress(address, port, mark, fingerprint, ofHost);
  }

  byte[] encode() {
    ByteBuffer out =
        ByteBuffer.allocate(17 + fingerprint.length + MOST_ADDRESS_BYTES * (1 + addresses.size()));
    putField(out.putInt(Handshake.PROTOCOL), address.getAddress());
    putField(out.putInt(port).putLong(mark), fingerprint);
    for (InetAddress ofHost : addresses) {
      putField(out, ofHost.getAddress());
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  static TcpAddress decode(int peer, byte[] bytes) {
    String refusal = "rank " + peer + " runs another version of jmpi";
    try {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      if (in.getInt() != Handshake.PROTOCOL) {
        throw new MpiException(Kind.STATE, refusal);
      }
      TcpAddress advertised =
          new TcpAddress(InetAddress.getByAddress(field(in)), in.getInt(), in.getLong(), field(in));
      List<InetAddress> addresses = new ArrayList<>();
      while (in.hasRemaining()) {
        addresses.add(InetAddress.getByAddress(field(in)));
      }
      return advertised.with(addresses);
    } catch (BufferUnderflowException | UnknownHostException e) {
      throw new MpiException(Kind.STATE, refusal, e);
    }
  }

  private static byte[] field(ByteBuffer in) {
    byte[] field = new byte[Byte.toUnsignedInt(in.get())];
    in.get(field);
    return field;
  }

  private static void putField(ByteBuffer out, byte[] field) {
    out.put((byte) field.length).put(field);
  }
}
