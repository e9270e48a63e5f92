package jmpi.internal.transport.tcp;

import io.netty.channel.nio.NioIoOps;
import java.io.EOFException;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * A new connection, whose two ends are proving that they know the job's secret, or that of two jobs
 * which have met. All three messages have a fixed size, so a stranger controls no length.
 *
 * <pre>
 * acceptor: greeting = protocol, mark of its address, nonce
 * dialer:   claim    = own rank, acceptor's rank, nonce;  HMAC(DIALER, greeting, claim)
 * acceptor:                                               HMAC(ACCEPTOR, greeting, claim)
 * </pre>
 */
abstract class Handshake {
  /** "jmp" and the version of addresses, handshakes and frames. */
  static final int PROTOCOL = 0x6a6d7002;

  static final int NONCE_BYTES = 16;
  static final int PROOF_BYTES = 32;
  static final int GREETING_BYTES = Integer.BYTES + Long.BYTES + NONCE_BYTES;
  static final int CLAIM_BYTES = 2 * Integer.BYTES + NONCE_BYTES;

  /** Part of each proof, so that neither can be sent back as the other. */
  enum Role {
    DIALER,
    ACCEPTOR
  }

  final SocketChannel socket;
  final IoLoop.Watch watch;
  final long startNanos = System.nanoTime();
  final ByteBuffer greeting = ByteBuffer.allocate(GREETING_BYTES);
  final ByteBuffer claim = ByteBuffer.allocate(CLAIM_BYTES);
  final ByteBuffer proof = ByteBuffer.allocate(PROOF_BYTES);
  private byte[] secret;
  private @Nullable Mac mac;

  /** Takes over the socket, and closes it if it throws. */
  Handshake(IoLoop loop, SocketChannel socket, byte[] secret) throws IOException {
    this.socket = socket;
    this.secret = secret;
    try {
      socket.configureBlocking(false);
      socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
      socket.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
      watch = loop.watch(socket, NioIoOps.READ, this::resume);
    } catch (IOException e) {
      IoLoop.discard(socket);
      throw e;
    }
  }

  /** Goes on as far as the bytes that have arrived allow. */
  abstract void advance() throws IOException;

  /** Learns that the handshake failed and its socket is closed. */
  abstract void failed(IOException cause);

  final void resume() {
    try {
      advance();
    } catch (IOException e) {
      fail(e);
    }
  }

  final void fail(IOException cause) {
    watch.close();
    failed(cause);
  }

  /** Returns whether a message is complete. Never reads past it, since frames may follow. */
  final boolean receive(ByteBuffer message) throws IOException {
    if (message.hasRemaining() && socket.read(message) < 0) {
      throw new EOFException("closed during the handshake");
    }
    return !message.hasRemaining();
  }

  final void send(byte[] message) throws IOException {
    if (socket.write(ByteBuffer.wrap(message)) < message.length) {
      throw new IOException("no room in a new socket");
    }
  }

  final void useSecret(byte[] wanted) {
    if (!MessageDigest.isEqual(secret, wanted)) {
      secret = wanted;
      mac = null;
    }
  }

  final boolean isProvedBy(Role role) {
    return MessageDigest.isEqual(proofOf(role), proof.array());
  }

  final byte[] proofOf(Role role) {
    Mac keyed = prepareProofs();
    keyed.update((byte) (role == Role.DIALER ? 'D' : 'A'));
    keyed.update(greeting.array());
    return keyed.doFinal(claim.array());
  }

  /** A JVM's first call is slow, so each end makes it while it waits for the other. */
  final Mac prepareProofs() {
    try {
      if (mac == null) {
        mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secret, mac.getAlgorithm()));
      }
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java platform has HmacSHA256", e);
    }
  }

  static byte[] nonce() {
    byte[] nonce = new byte[NONCE_BYTES];
    new SecureRandom().nextBytes(nonce);
    return nonce;
  }
}
