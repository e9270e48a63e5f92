package jmpi.internal.transport.shm;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import jmpi.internal.kernel.Parking;
import org.jspecify.annotations.Nullable;

/**
 * Wakes sleeping ranks of this host with a datagram on loopback, which a selector can wait for
 * beside TCP on every system. The datagram carries nothing, so a stranger's only costs a poll, and
 * a lost one only time, since every sleep is short.
 */
public final class Doorbell implements AutoCloseable {
  private static final int MOST_DRAINED = 64;

  private final Parking parking;
  private final ByteBuffer scrap = ByteBuffer.allocate(1);
  private @Nullable DatagramChannel channel;
  private int port;
  private boolean broken;

  public Doorbell(Parking parking) {
    this.parking = parking;
  }

  /** The port at which this rank can be woken, or 0 on a host without loopback. */
  int port() {
    open();
    return port;
  }

  void ring(Region sleeper) {
    int target = sleeper.takeBell();
    if (target != 0) {
      send(target);
    }
  }

  @Override
  public void close() {
    broken = true;
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      // Nothing depends on the bell any more.
    }
  }

  private void send(int target) {
    open();
    try {
      if (channel != null) {
        channel.send(
            scrap.clear(), new InetSocketAddress(InetAddress.getLoopbackAddress(), target));
      }
    } catch (IOException e) {
      // The sleeper wakes by itself.
    }
  }

  private void open() {
    if (channel != null || broken) {
      return;
    }
    try {
      DatagramChannel opened = DatagramChannel.open();
      channel = opened;
      opened.configureBlocking(false);
      opened.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      port = ((InetSocketAddress) opened.getLocalAddress()).getPort();
      parking.watch(opened, () -> drain(opened));
    } catch (IOException e) {
      close();
    }
  }

  private void drain(DatagramChannel opened) {
    try {
      int drained = 0;
      while (drained < MOST_DRAINED && opened.receive(scrap.clear()) != null) {
        drained++;
      }
    } catch (IOException e) {
      // Some systems report here that an earlier datagram found nobody.
    }
  }
}
