package jmpi.internal.iperfdd;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import jmpi.internal.text.CommandException;

/**
 * The far end of a link. A client sends the token and a service's letter, and gets the letter back.
 * Then {@link #ECHO} returns every byte, and {@link #SINK} answers the end of the stream with a
 * count.
 */
final class LinkServer implements AutoCloseable {
  static final byte ECHO = 'e';
  static final byte SINK = 's';

  /** As iperf3 reads and writes. */
  static final int CHUNK_BYTES = 128 << 10;

  static final int GREETING_MILLIS = 5000;
  private static final int BACKLOG = 256;

  private final String token = UUID.randomUUID().toString();
  private final ServerSocketChannel listener = ServerSocketChannel.open();
  private final boolean loopbackOnly;

  LinkServer(boolean loopbackOnly) throws IOException {
    this.loopbackOnly = loopbackOnly;
    listener.bind(
        loopbackOnly ? new InetSocketAddress(InetAddress.getLoopbackAddress(), 0) : null, BACKLOG);
    Thread.ofPlatform().daemon().start(this::acceptAll);
  }

  /** The way here by the named interface, or if the name is empty by the host's name or any. */
  Endpoint endpoint(String hostName, String interfaceName) throws SocketException {
    int port = listener.socket().getLocalPort();
    if (loopbackOnly) {
      return new Endpoint(token, port, List.of(InetAddress.getLoopbackAddress().getHostAddress()));
    }
    List<String> addresses =
        new ArrayList<>(interfaceName.isEmpty() ? List.of(hostName) : List.of());
    for (NetworkInterface card : NetworkInterface.networkInterfaces().toList()) {
      if (card.isUp()
          && (interfaceName.isEmpty()
              ? !card.isLoopback()
              : card.getName().equals(interfaceName))) {
        card.inetAddresses()
            .filter(address -> address instanceof Inet4Address || !address.isLinkLocalAddress())
            .forEach(address -> addresses.add(address.getHostAddress().replaceFirst("%.*", "")));
      }
    }
    if (addresses.isEmpty()) {
      throw CommandException.badInput(
          hostName + " has no address on an interface " + interfaceName);
    }
    return new Endpoint(token, port, addresses);
  }

  private void acceptAll() {
    try {
      while (true) {
        SocketChannel client = listener.accept();
        Thread.ofPlatform().daemon().start(() -> serve(client));
      }
    } catch (IOException e) {
      // Either the probe is over, or clients will report that nobody answers.
    }
  }

  private void serve(SocketChannel client) {
    try (client) {
      Socket socket = client.socket();
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(GREETING_MILLIS);
      byte[] expected = token.getBytes(US_ASCII);
      if (!MessageDigest.isEqual(expected, socket.getInputStream().readNBytes(expected.length))) {
        return;
      }
      int service = socket.getInputStream().read();
      socket.getOutputStream().write(service);
      ByteBuffer chunk = ByteBuffer.allocateDirect(CHUNK_BYTES);
      long received = 0;
      while (client.read(chunk.clear()) >= 0) {
        received += chunk.flip().remaining();
        while (service == ECHO && chunk.hasRemaining()) {
          client.write(chunk);
        }
      }
      new DataOutputStream(socket.getOutputStream()).writeLong(received);
    } catch (IOException e) {
      // The client sees the broken connection too, and it is the one that reports.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
