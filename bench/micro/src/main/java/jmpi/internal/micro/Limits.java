package jmpi.internal.micro;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.Locale;
import jmpi.Communicator;
import jmpi.Window;

/** What the machine allows two ranks on one host, with no library in the way. */
final class Limits {
  private static final double SECONDS = 1.25;
  private static final VarHandle WORD = JAVA_LONG.varHandle();
  private static final int COPY_BYTES = 4 << 20;
  private static final int TRIAD_DOUBLES = 16 << 20;
  private static final long MOST_SPINS = 10_000_000_000L;

  private final Communicator world;
  private long turn;

  Limits(Communicator world) {
    this.world = world;
  }

  void print() {
    print("cache line, one way", cacheLine() / 2 * 1e6, "us");
    print("socket, one way", socket() / 2 * 1e6, "us");
    print("copy of 4 MiB, on both ranks at once", copy() * 1e6, "us");
    print("STREAM triad, both ranks together", 2.0 * 24 * TRIAD_DOUBLES / triad() / 1e9, "GB/s");
  }

  private void print(String name, double value, String unit) {
    if (world.rank() == 0) {
      System.out.printf(Locale.ROOT, "%-38s %9.3f %s%n", name, value, unit);
    }
  }

  private double time(Runnable step) {
    return new Timer(world, step, SECONDS).warmSeconds();
  }

  private double cacheLine() {
    try (Window window = Window.allocateShared(world, 256, 1)) {
      MemorySegment own = window.memory();
      MemorySegment other = window.sharedMemory(1 - world.rank());
      return time(() -> roundTrip(() -> WORD.setRelease(own, 0L, turn), () -> awaitTurn(other)));
    }
  }

  private void awaitTurn(MemorySegment flag) {
    for (long spins = 0; (long) WORD.getAcquire(flag, 0L) != turn; spins++) {
      checkPatience(spins);
    }
  }

  private double socket() {
    try (SocketChannel socket = connect()) {
      socket.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
      ByteBuffer word = ByteBuffer.allocateDirect(Long.BYTES);
      return time(() -> roundTrip(() -> move(socket, word, true), () -> move(socket, word, false)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private SocketChannel connect() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    if (world.rank() == 1) {
      return SocketChannel.open(new InetSocketAddress(loopback, world.broadcast(0, 0)));
    }
    try (ServerSocketChannel server = ServerSocketChannel.open()) {
      world.broadcast(server.bind(new InetSocketAddress(loopback, 0)).socket().getLocalPort(), 0);
      return server.accept();
    }
  }

  private static void move(SocketChannel socket, ByteBuffer word, boolean out) {
    word.clear();
    try {
      for (long spins = 0; word.hasRemaining(); spins++) {
        if ((out ? socket.write(word) : socket.read(word)) < 0) {
          throw new IOException("the other rank has closed its socket");
        }
        checkPatience(spins);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void roundTrip(Runnable send, Runnable receive) {
    turn++;
    if (world.rank() == 0) {
      send.run();
      receive.run();
    } else {
      receive.run();
      send.run();
    }
  }

  private static void checkPatience(long spins) {
    if (spins > MOST_SPINS) {
      throw new IllegalStateException("the other rank has stopped answering");
    }
  }

  private double copy() {
    byte[] from = new byte[COPY_BYTES];
    byte[] to = new byte[COPY_BYTES];
    Arrays.fill(from, (byte) 1);
    return time(() -> System.arraycopy(from, 0, to, 0, COPY_BYTES));
  }

  private double triad() {
    double[][] arrays = new double[3][TRIAD_DOUBLES];
    Arrays.stream(arrays).forEach(array -> Arrays.fill(array, 1));
    return time(() -> triad(arrays[0], arrays[1], arrays[2]));
  }

  private static void triad(double[] a, double[] b, double[] c) {
    for (int i = 0; i < a.length; i++) {
      a[i] = b[i] + 3 * c[i];
    }
  }
}
