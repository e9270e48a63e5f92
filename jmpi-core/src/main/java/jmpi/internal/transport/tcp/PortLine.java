package jmpi.internal.transport.tcp;

import static java.util.Objects.requireNonNull;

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
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.tls.TlsIdentity;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a port, under TLS, since it carries the keys of the links that are to be made.
 * The port proves itself by the key whose fingerprint is in its name. The caller then sends the
 * secret from that name, and the port answers with one byte.
 */
public final class PortLine implements AutoCloseable {
  /** Run now and then during a wait, which it ends by throwing. */
  public interface WaitCheck {
    void run() throws IOException;
  }

  private static final int MOST_LETTER_BYTES = 64 << 20;
  private static final int LOOK_UP_MILLIS = 100;
  private static final int ADMITTED = 1;
  private static final String NO_SUCH_PORT = "no port of that name is open there";

  /** What is closed, since closing the TLS socket would wait for a write that is stuck. */
  private final Socket plain;

  private final boolean isCaller;
  private @Nullable SSLSocket tls;

  PortLine(Socket plain, boolean isCaller) {
    this.plain = plain;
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
      PortLine line = new PortLine(new Socket(Proxy.NO_PROXY), true);
      try {
        int patience = (int) Patience.DEFAULT.connect().toMillis();
        line.plain.connect(new InetSocketAddress(address, name.port()), patience);
        line.showSecret(name);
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
      plain.close();
    } catch (IOException e) {
      // The descriptor is released all the same.
    }
  }

  private void showSecret(PortName name) throws IOException {
    limitSilence(Patience.DEFAULT.connect());
    try {
      tls = TlsIdentity.connect(plain, name.fingerprint());
    } catch (SSLException e) {
      throw new IOException(NO_SUCH_PORT, e);
    }
    tls.getOutputStream().write(name.secret());
    if (tls.getInputStream().read() != ADMITTED) {
      throw new ProtocolException(NO_SUCH_PORT);
    }
  }

  /** Returns only if the caller knows the port's secret. */
  void checkCaller(TlsIdentity identity, byte[] secret) throws IOException {
    limitSilence(Patience.DEFAULT.stranger());
    tls = identity.accept(plain);
    if (!MessageDigest.isEqual(secret, tls.getInputStream().readNBytes(secret.length))) {
      throw new ProtocolException("it does not know the port's token");
    }
    tls.getOutputStream().write(ADMITTED);
  }

  private void limitSilence(Duration patience) throws IOException {
    plain.setKeepAlive(true);
    plain.setSoTimeout((int) patience.toMillis());
  }

  private void write(byte[] letter) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + letter.length);
    requireNonNull(tls).getOutputStream().write(bytes.putInt(letter.length).put(letter).array());
  }

  private byte[] read(WaitCheck waitCheck) throws IOException {
    plain.setSoTimeout(LOOK_UP_MILLIS);
    int length = ByteBuffer.wrap(take(Integer.BYTES, waitCheck)).getInt();
    if (length < 0 || length > MOST_LETTER_BYTES) {
      throw new ProtocolException("it sent a letter of " + length + " bytes");
    }
    return take(length, waitCheck);
  }

  private byte[] take(int length, WaitCheck waitCheck) throws IOException {
    byte[] bytes = new byte[length];
    for (int done = 0; done < length; ) {
      try {
        int count = requireNonNull(tls).getInputStream().read(bytes, done, length - done);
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
}
