package jmpi.internal.transport.tcp;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.ServerSocketChannel;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.locks.LockSupport;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Port;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.tls.TlsIdentity;
import jmpi.internal.transport.ListenAddress;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Port}. A thread of its own lets callers prove themselves, so
 * that they can tell a rank that has not yet called accept from a wrong address.
 */
public final class OpenPort implements Port {
  private static final long LOOK_UP_MILLIS = 100;
  private static final long RETRY_NANOS = 50_000_000;

  private final ServerSocketChannel listener;
  private final TlsIdentity identity;
  private final PortName name;
  private final SequencedSet<PortLine> unproven = new LinkedHashSet<>();
  private final ArrayDeque<PortLine> proven = new ArrayDeque<>();

  private OpenPort(ServerSocketChannel listener, TlsIdentity identity, PortName name) {
    this.listener = listener;
    this.identity = identity;
    this.name = name;
  }

  /** Listens where ranks of other jobs can reach this one. */
  public static OpenPort open(Job job) {
    try {
      ListenAddress where = ListenAddress.of(job, new int[] {Job.MOST_IDS});
      List<InetAddress> addresses = where.forOtherJobs();
      TlsIdentity identity = new TlsIdentity();
      byte[] secret = new byte[PortName.SECRET_BYTES];
      new SecureRandom().nextBytes(secret);
      String token =
          HexFormat.of().formatHex(identity.fingerprint()) + HexFormat.of().formatHex(secret);
      ServerSocketChannel listener = where.listen(job.rank(), Acceptor.MAX_STRANGERS);
      listener.configureBlocking(true);
      int number = listener.socket().getLocalPort();
      OpenPort port = new OpenPort(listener, identity, new PortName(addresses, number, token));
      Thread.ofVirtual().name("jmpi-port").start(port::serve);
      return port;
    } catch (IOException e) {
      throw new MpiException(
          Kind.IO,
          "rank %d on %s cannot open a port: %s"
              .formatted(job.rank(), job.hostName(job.rank()), e.getMessage()),
          e);
    }
  }

  @Override
  public String name() {
    return name.text();
  }

  /** Waits for the caller who has waited longest. */
  public PortLine next(PortLine.WaitCheck waitCheck) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          PortLine line = poll();
          if (line != null) {
            return line;
          }
        } catch (InterruptedException e) {
          interrupted = true;
        }
        waitCheck.run();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  public boolean isOpen() {
    return listener.isOpen();
  }

  @Override
  public synchronized void close() {
    IoLoop.discard(listener);
    unproven.forEach(PortLine::close);
    proven.forEach(PortLine::close);
    unproven.clear();
    proven.clear();
    notifyAll();
  }

  @Override
  public String toString() {
    return name.toString();
  }

  @SuppressWarnings("WaitNotInLoop") // The loop is the caller's, who must not hold the monitor.
  private synchronized @Nullable PortLine poll() throws InterruptedException {
    if (!isOpen()) {
      throw new MpiException(Kind.CLOSED, name + " has been closed");
    }
    if (proven.isEmpty()) {
      wait(LOOK_UP_MILLIS);
    }
    return proven.poll();
  }

  private void serve() {
    while (isOpen()) {
      try {
        admit(new PortLine(listener.accept().socket(), false));
      } catch (IOException e) {
        // Closed, or out of file descriptors: then the connection stays in the backlog.
        LockSupport.parkNanos(RETRY_NANOS);
      }
    }
  }

  private synchronized void admit(PortLine line) {
    if (unproven.size() >= Acceptor.MAX_STRANGERS) {
      unproven.removeFirst().close();
    }
    unproven.add(line);
    Thread.startVirtualThread(
        () -> {
          try {
            line.checkCaller(identity, name.secret());
            settle(line, true);
          } catch (IOException e) {
            settle(line, false);
          }
        });
  }

  private synchronized void settle(PortLine line, boolean isProven) {
    if (unproven.remove(line) && isProven && isOpen()) {
      proven.add(line);
      notifyAll();
    } else {
      line.close();
    }
  }
}
