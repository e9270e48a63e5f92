package jmpi.internal.transport.tcp;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/**
 * A connection to a port. Both ends prove that they know its token, in messages of a fixed size.
 * Letters then go under AES-GCM, since they hold the keys of the links that are to be made.
 *
 * <pre>
 * port:   mark = HMAC(MARK), nonce
 * caller: nonce, HMAC(CALLER, both nonces)
 * port:          HMAC(PORT, both nonces)
 * </pre>
 */
public final class PortLine implements AutoCloseable {
  /** Run now and then during a wait, which it ends by throwing. */
  public interface WaitCheck {
    void run() throws IOException;
  }

  private static final int MOST_LETTER_BYTES = 64 << 20;
  private static final int LOOK_UP_MILLIS = 100;
  private static final int TAG_BITS = 128;
  private static final int COUNTER_BYTES = 12;

  private final Socket socket;
  private final byte[] secret;
  private final boolean isCaller;
  private byte[] nonces = {};
  private long lettersSent;
  private long lettersRead;

  PortLine(Socket socket, byte[] secret, boolean isCaller) {
    this.socket = socket;
    this.secret = secret;
    this.isCaller = isCaller;
  }

  /** Connects to the first of a port's addresses at which it answers. */
  public static PortLine call(String portName) {
    PortName name = PortName.parse(portName);
    return beyondInterrupts(() -> dial(name));
  }

  private static PortLine dial(PortName name) {
    List<String> failures = new ArrayList<>();
    for (InetAddress address : name.addresses()) {
      PortLine line = new PortLine(new Socket(Proxy.NO_PROXY), name.secret(), true);
      try {
        int patience = (int) Patience.DEFAULT.connect().toMillis();
        line.socket.connect(new InetSocketAddress(address, name.port()), patience);
        line.prove(Patience.DEFAULT.connect());
        return line;
      } catch (IOException e) {
        line.close();
        failures.add(address.getHostAddress() + ": " + e.getMessage());
      }
    }
    throw new MpiException(
        Kind.IO, "cannot connect to " + name + " (" + String.join("; ", failures) + ")");
  }

  /** Sends a letter and returns the other end's. The caller's goes first, as both may be long. */
  public byte[] swap(byte[] letter, WaitCheck waitCheck) throws IOException {
    try {
      return beyondInterrupts(() -> exchange(letter, waitCheck));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private byte[] exchange(byte[] letter, WaitCheck waitCheck) {
    try {
      if (isCaller) {
        write(letter);
        return read(waitCheck);
      }
      byte[] reply = read(waitCheck);
      write(letter);
      return reply;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An interrupt closes an accepted socket, and any socket on which a virtual thread waits. */
  private static <T> T beyondInterrupts(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, Thread.ofVirtual().name("jmpi-port")::start)
          .join();
    } catch (CompletionException e) {
      // With the caller's stack, which shows the program's line.
      throw e.getCause() instanceof RuntimeException thrown
          ? (RuntimeException) thrown.fillInStackTrace()
          : e;
    }
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      // The descriptor is released all the same.
    }
  }

  void prove(Duration patience) throws IOException {
    socket.setTcpNoDelay(true);
    socket.setKeepAlive(true);
    socket.setSoTimeout(LOOK_UP_MILLIS);
    long start = System.nanoTime();
    WaitCheck inTime =
        () -> {
          if (System.nanoTime() - start > patience.toNanos()) {
            throw new IOException("no answer in " + patience.toSeconds() + " s");
          }
        };
    byte[] mark = mac('M');
    byte[] own = Handshake.nonce();
    if (isCaller) {
      expect(mark, inTime, "no port of that name is open there");
      nonces = join(take(Handshake.NONCE_BYTES, inTime), own);
      socket.getOutputStream().write(join(own, mac('C')));
      expect(mac('P'), inTime, "it does not know the port's token");
    } else {
      socket.getOutputStream().write(join(mark, own));
      nonces = join(own, take(Handshake.NONCE_BYTES, inTime));
      expect(mac('C'), inTime, "it does not know the port's token");
      socket.getOutputStream().write(mac('P'));
    }
  }

  private void write(byte[] letter) throws IOException {
    byte[] sealed = crypt(Cipher.ENCRYPT_MODE, isCaller, lettersSent++, letter);
    byte[] length = ByteBuffer.allocate(Integer.BYTES).putInt(sealed.length).array();
    socket.getOutputStream().write(join(length, sealed));
  }

  private byte[] read(WaitCheck waitCheck) throws IOException {
    int length = ByteBuffer.wrap(take(Integer.BYTES, waitCheck)).getInt();
    if (length < 0 || length > MOST_LETTER_BYTES) {
      throw new ProtocolException("it sent a letter of " + length + " bytes");
    }
    return crypt(Cipher.DECRYPT_MODE, !isCaller, lettersRead++, take(length, waitCheck));
  }

  private void expect(byte[] wanted, WaitCheck waitCheck, String otherwise) throws IOException {
    if (!MessageDigest.isEqual(wanted, take(wanted.length, waitCheck))) {
      throw new ProtocolException(otherwise);
    }
  }

  private byte[] take(int length, WaitCheck waitCheck) throws IOException {
    byte[] bytes = new byte[length];
    for (int done = 0; done < length; ) {
      try {
        int count = socket.getInputStream().read(bytes, done, length - done);
        if (count < 0) {
          throw new EOFException("it closed the connection");
        }
        done += count;
      } catch (SocketTimeoutException e) {
        waitCheck.run();
      }
    }
    return bytes;
  }

  private byte[] mac(char purpose) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(secret, mac.getAlgorithm()));
      mac.update((byte) purpose);
      return mac.doFinal(nonces);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java platform has HmacSHA256", e);
    }
  }

  private byte[] crypt(int mode, boolean fromCaller, long serial, byte[] bytes) throws IOException {
    byte[] counter =
        ByteBuffer.allocate(COUNTER_BYTES).putInt(fromCaller ? 1 : 0).putLong(serial).array();
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(
          mode, new SecretKeySpec(mac('K'), "AES"), new GCMParameterSpec(TAG_BITS, counter));
      return cipher.doFinal(bytes);
    } catch (GeneralSecurityException e) {
      throw new IOException("a letter was changed on its way", e);
    }
  }

  private static byte[] join(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
