package jmpi.launcher.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.KDF;
import javax.crypto.KeyAgreement;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.HKDFParameterSpec;

/**
 * Two streams over a socket, under AES-GCM, between ends that each made an X25519 key for this one
 * connection and learnt the other's public key from a source that they trust.
 */
final class SealedLink {
  static final int PUBLIC_KEY_BYTES = 44;

  private static final int RECORD_BYTES = 32 * 1024;
  private static final int TAG_BYTES = 16;

  private final Socket socket;
  private final Direction sending;
  private final Direction receiving;

  SealedLink(Socket socket, KeyPair own, byte[] peer) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    try {
      KeyAgreement agreement = KeyAgreement.getInstance("X25519");
      agreement.init(own.getPrivate());
      agreement.doPhase(
          KeyFactory.getInstance("X25519").generatePublic(new X509EncodedKeySpec(peer)), true);
      byte[] shared = agreement.generateSecret();
      sending = new Direction(shared, own.getPublic().getEncoded(), peer);
      receiving = new Direction(shared, peer, own.getPublic().getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IOException("the other end's key is unusable", e);
    }
  }

  static KeyPair newKey() {
    try {
      return KeyPairGenerator.getInstance("X25519").generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has X25519", e);
    }
  }

  /** Closing it ends the other end's input. */
  OutputStream output() {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += RECORD_BYTES) {
          int size = Math.min(length - done, RECORD_BYTES);
          byte[] sealed = sending.next(Cipher.ENCRYPT_MODE, bytes, offset + done, size);
          ByteBuffer record = ByteBuffer.allocate(Short.BYTES + sealed.length);
          socket.getOutputStream().write(record.putShort((short) size).put(sealed).array());
        }
      }

      @Override
      public void close() throws IOException {
        if (!socket.isClosed() && !socket.isOutputShutdown()) {
          socket.shutdownOutput();
        }
      }
    };
  }

  InputStream input() throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    return new InputStream() {
      private ByteBuffer opened = ByteBuffer.allocate(0);

      @Override
      public int read() throws IOException {
        return fill() ? opened.get() & 0xFF : -1;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length > 0 && !fill()) {
          return -1;
        }
        int count = Math.min(length, opened.remaining());
        opened.get(bytes, offset, count);
        return count;
      }

      private boolean fill() throws IOException {
        try {
          while (!opened.hasRemaining()) {
            byte[] sealed = new byte[in.readUnsignedShort() + TAG_BYTES];
            in.readFully(sealed);
            opened = ByteBuffer.wrap(receiving.next(Cipher.DECRYPT_MODE, sealed, 0, sealed.length));
          }
          return true;
        } catch (EOFException end) {
          return false;
        }
      }
    };
  }

  /** One direction's key. A record's number is its nonce, so none can be replayed or left out. */
  private static final class Direction {
    private final Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    private final SecretKey key;
    private long records;

    Direction(byte[] shared, byte[] from, byte[] to) throws GeneralSecurityException {
      String label = "jmpi-1 " + HexFormat.of().formatHex(from) + HexFormat.of().formatHex(to);
      key =
          KDF.getInstance("HKDF-SHA256")
              .deriveKey(
                  "AES",
                  HKDFParameterSpec.ofExtract()
                      .addIKM(shared)
                      .thenExpand(label.getBytes(UTF_8), 32));
    }

    byte[] next(int mode, byte[] bytes, int offset, int length) throws IOException {
      byte[] nonce = ByteBuffer.allocate(12).putLong(records++).array();
      try {
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * 8, nonce));
        return cipher.doFinal(bytes, offset, length);
      } catch (GeneralSecurityException e) {
        throw new IOException("the connection was tampered with", e);
      }
    }
  }
}
