package jmpi.internal.transport.tcp;

import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Payload;
import jmpi.internal.transport.tcp.Handshake.Role;
import org.jspecify.annotations.Nullable;

/** The way to one peer and back: at most one connection, made when either side first sends. */
final class TcpLink implements Link, FrameReader.Receiver {
  /** Lazy flushes between two polls that write at once, as a halo exchange needs. */
  private static final int PROMPT_WRITES = 4;

  private static final long NONE = -1;

  /** What a link needs to get its connection. */
  interface Connector {
    Contact contact();

    Dialer dialer(TcpLink link);

    Wire wire(SocketChannel socket, Role role);
  }

  private final int peer;
  private final boolean winsCrossing;
  private final Connector connector;
  private final Poller poller;
  private final FrameSink sink;
  private final FrameWriter writer;
  private final FrameReader reader;

  private @Nullable Dialer dialer;
  private @Nullable Handshake crossing;
  private @Nullable Wire wire;
  private IoLoop.@Nullable Watch watch;
  private @Nullable IOException writeFailure;
  private boolean closed;

  /** A peer may take the last frame and leave before the sender has asked whether it has left. */
  private boolean flushedWhenClosed;

  /** Whether the poller has this link among those with something to write. */
  private boolean queued;

  private long burstPoll;
  private int burstWrites;

  private long framesOffered;
  private long receiptAskedFor;
  private long framesReceipted;
  private boolean wantsReceipt;
  private long receiptOwed = NONE;

  TcpLink(
      int peer,
      boolean winsCrossing,
      Connector connector,
      Poller poller,
      Chunk.Pool pool,
      FrameSink sink) {
    this.peer = peer;
    this.winsCrossing = winsCrossing;
    this.connector = connector;
    this.poller = poller;
    this.sink = sink;
    writer = new FrameWriter(pool);
    reader = new FrameReader(pool, this);
  }

  int peer() {
    return peer;
  }

  Contact contact() {
    return connector.contact();
  }

  @Override
  public long offer(
      int kind, long context, long first, long second, Payload payload, long at, long bytes) {
    if (wire == null && dialer == null && !closed) {
      dialer = connector.dialer(this);
      dialer.tick(System.nanoTime());
      poller.dialing(this);
    }
    long taken = append(kind, context, first, second, payload, at, bytes);
    if (taken != FULL) {
      framesOffered++;
    }
    return taken;
  }

  /** A failure shows at the next poll, once the frames that arrived before it are delivered. */
  @Override
  public boolean flush() {
    if (closed || writeFailure != null) {
      return flushedWhenClosed;
    }
    try {
      return writer.flush();
    } catch (IOException e) {
      writeFailure = e;
      enqueue();
      return false;
    }
  }

  @Override
  public boolean flushLazily() {
    if (burstPoll != poller.polls()) {
      burstPoll = poller.polls();
      burstWrites = 0;
    }
    int held = writer.heldBytes();
    if (burstWrites == PROMPT_WRITES && held > 0 && held < Chunk.SMALL_BYTES) {
      return false;
    }
    burstWrites = Math.min(burstWrites + 1, PROMPT_WRITES);
    return flush();
  }

  @Override
  public void frame(
      int kind, long context, long first, long second, Memory payload, int at, int bytes)
      throws ProtocolException {
    if (kind < Frames.RECEIPT_WANTED) {
      sink.frame(kind, context, first, second, payload, at, bytes);
    } else if (kind == Frames.RECEIPT_WANTED) {
      receiptOwed = first;
      enqueue();
    } else if (first > framesReceipted && first <= receiptAskedFor) {
      framesReceipted = first;
    } else {
      throw new ProtocolException("it sent a receipt that nobody asked for");
    }
  }

  /**
   * A process that ends with unread input resets its connections, and a reset destroys whatever is
   * still on its way. So frames are safe only once the peer has said that it has them.
   */
  @Override
  public boolean isDrained() {
    if (closed || framesReceipted == framesOffered) {
      return true;
    }
    if (receiptAskedFor < framesOffered) {
      wantsReceipt = true;
      appendReceipts();
      flush();
    }
    return false;
  }

  /** Delivers what has arrived. Returns whether anything did, or the peer was found lost. */
  boolean read() {
    Wire source = wire;
    if (source == null) {
      return false;
    }
    try {
      boolean any = reader.read(source);
      while (source.hasUnread()) {
        any |= reader.read(source);
      }
      return any;
    } catch (IOException e) {
      lose(e);
      return true;
    }
  }

  /** Writes what is waiting. Returns whether all is written, so that the link leaves the queue. */
  boolean write() {
    appendReceipts();
    boolean done = flush() && receiptOwed == NONE && !wantsReceipt;
    if (writeFailure != null && !read()) {
      lose(writeFailure);
    }
    queued = !done && wire != null;
    return !queued;
  }

  /** Sets what makes the loop report this link. One that is read at every poll needs nothing. */
  void await(boolean input, boolean room) {
    if (watch != null && wire != null) {
      boolean output = room && !wire.awaitsPeer();
      watch.await(output ? NioIoOps.READ_AND_WRITE : input ? NioIoOps.READ : NioIoOps.NONE);
    }
  }

  /** Keeps dialling. Returns whether that is over, for better or worse. */
  boolean tickDialer(long now) {
    Dialer running = dialer;
    if (running == null) {
      return true;
    }
    running.tick(now);
    if (!running.hasGivenUp()) {
      return false;
    }
    Handshake waiting = crossing;
    crossing = null;
    if (waiting != null) {
      admit(waiting);
    }
    if (wire == null) {
      lose(new IOException(running.failure()));
    }
    return true;
  }

  /**
   * Takes a connection from the peer, which has proved itself. If both dial at once, the lower
   * rank's connection stays. The other is left unanswered, in case only that direction is open.
   */
  void visit(Handshake visitor) {
    if (closed || wire != null) {
      visitor.watch.close();
    } else if (dialer != null && winsCrossing) {
      dropCrossing();
      crossing = visitor;
      visitor.watch.await(NioIoOps.NONE);
    } else {
      admit(visitor);
    }
  }

  /** Makes a finished handshake the link's connection. */
  void open(Handshake handshake, Role role) {
    stopConnecting();
    wire = connector.wire(handshake.socket, role);
    writer.connect(wire);
    watch = handshake.watch;
    watch.redirect(() -> poller.readable(this));
    await(true, false);
    poller.opened();
    enqueue();
  }

  /** Delivers what the peer sent before it ended, and closes. */
  void drop() {
    boolean more = true;
    while (more) {
      more = read();
    }
    close();
    reader.release();
    writer.release();
  }

  void close() {
    if (!closed) {
      flushedWhenClosed = wire != null && writeFailure == null && writer.heldBytes() == 0;
    }
    closed = true;
    stopConnecting();
    if (watch != null) {
      watch.close();
      poller.closed(this);
    }
    watch = null;
    wire = null;
  }

  private long append(
      int kind, long context, long first, long second, Payload payload, long at, long bytes) {
    if (closed || writeFailure != null) {
      return FULL;
    }
    enqueue();
    try {
      return writer.append(kind, context, first, second, payload, at, bytes);
    } catch (IOException e) {
      writeFailure = e;
      return FULL;
    }
  }

  private void appendReceipts() {
    if (receiptOwed != NONE && appendControl(Frames.RECEIPT, receiptOwed)) {
      receiptOwed = NONE;
    }
    if (wantsReceipt && appendControl(Frames.RECEIPT_WANTED, framesOffered)) {
      wantsReceipt = false;
      receiptAskedFor = framesOffered;
    }
  }

  private boolean appendControl(int kind, long frames) {
    return append(kind, 0, frames, 0, Payload.EMPTY, 0, 0) != FULL;
  }

  private void enqueue() {
    if (!queued && wire != null) {
      queued = true;
      poller.writing(this);
    }
  }

  private void admit(Handshake visitor) {
    try {
      visitor.send(visitor.proofOf(Role.ACCEPTOR));
      open(visitor, Role.ACCEPTOR);
    } catch (IOException e) {
      visitor.fail(e);
    }
  }

  private void stopConnecting() {
    if (dialer != null) {
      dialer.cancel();
      dialer = null;
    }
    dropCrossing();
  }

  private void dropCrossing() {
    if (crossing != null) {
      crossing.watch.close();
      crossing = null;
    }
  }

  private void lose(IOException cause) {
    if (!closed) {
      close();
      sink.lost(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
    }
  }
}
