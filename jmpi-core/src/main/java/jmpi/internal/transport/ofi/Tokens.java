package jmpi.internal.transport.ofi;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * What the packets between two ranks start with, to prove that their sender knows the job's secret.
 * Each is an HMAC of both ranks and of their endpoints' nonces, so it is of no use elsewhere.
 */
record Tokens(long outgoing, long incoming) {
  static Mac keyedWith(byte[] secret) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(secret, mac.getAlgorithm()));
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java platform has HmacSHA256", e);
    }
  }

  static Tokens between(Mac mac, int rank, long nonce, int peer, long peerNonce) {
    return new Tokens(
        token(mac, rank, nonce, peer, peerNonce), token(mac, peer, peerNonce, rank, nonce));
  }

  private static long token(Mac mac, int from, long fromNonce, int to, long toNonce) {
    ByteBuffer text = ByteBuffer.allocate(1 + 2 * (Integer.BYTES + Long.BYTES)).put((byte) 'F');
    text.putInt(from).putLong(fromNonce).putInt(to).putLong(toNonce);
    return ByteBuffer.wrap(mac.doFinal(text.array())).getLong();
  }
}
