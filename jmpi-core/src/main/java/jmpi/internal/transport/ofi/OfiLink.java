package jmpi.internal.transport.ofi;

import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Payload;
import org.jspecify.annotations.Nullable;

/**
 * The way to one peer and back.
 *
 * <p>A datagram endpoint has no connection whose end could be seen, and a provider may connect anew
 * without a word. So a link numbers its packets, asks after those that stay unacknowledged, and
 * counts its peer as lost when one is missing.
 */
final class OfiLink implements Link {
  /** Lazy flushes between two polls that post at once, as a halo exchange needs. */
  private static final int PROMPT_POSTS = 4;

  private static final int MOST_BATCHED_BYTES = 8 << 10;

  /** Ticks without an acknowledgement, after which the peer is asked for one. */
  private static final int QUIET_TICKS = 5;

  /** The peer's {@code fi_addr_t}. */
  final long address;

  private final OfiTransport transport;
  private final Tokens tokens;
  private final FrameSink sink;
  private final PacketWriter writer;
  private final PacketReader reader;

  private boolean open = true;
  private boolean idleWhenClosed;

  /** Why it has closed, until the sink has been told. */
  private @Nullable String failure;

  /** Whether the transport has it among the links with something to try again. */
  private boolean retrying;

  private boolean owesAcknowledgement;
  private boolean wantsAcknowledgement;
  private int askedAt;

  private long burstPoll;
  private int burstPosts;

  private boolean hasConnected;
  private boolean refused;
  private int refusedTicks;
  private int gapTicks;
  private int quietTicks;
  private int deliveredAtTick;
  private int acknowledgedAtTick;

  OfiLink(OfiTransport transport, long address, Tokens tokens, FrameSink sink) {
    this.transport = transport;
    this.address = address;
    this.tokens = tokens;
    this.sink = sink;
    writer = new PacketWriter(this, transport.endpoint, transport.buffers);
    reader = new PacketReader(this, transport.endpoint, transport.buffers, sink);
  }

  @Override
  public long offer(
      int kind, long context, long first, long second, Payload payload, long at, long bytes) {
    return open ? writer.append(kind, context, first, second, payload, at, bytes) : FULL;
  }

  @Override
  public boolean flush() {
    return open ? writer.post() && writer.isIdle() : idleWhenClosed;
  }

  @Override
  public boolean flushLazily() {
    if (burstPoll != transport.polls) {
      burstPoll = transport.polls;
      burstPosts = 0;
    }
    int held = writer.heldBytes();
    if (burstPosts == PROMPT_POSTS && held > 0 && held < MOST_BATCHED_BYTES) {
      return false;
    }
    burstPosts = Math.min(burstPosts + 1, PROMPT_POSTS);
    return flush();
  }

  /** A provider may still hold a packet that it has taken, so only the peer's word counts. */
  @Override
  public boolean isDrained() {
    if (!open) {
      return true;
    }
    boolean flushed = flush();
    if (writer.acknowledged != writer.posted && askedAt != writer.posted) {
      askForAcknowledgement();
    }
    return flushed && writer.acknowledged == writer.posted && !owesAcknowledgement;
  }

  /** Takes a packet that claims to be the peer's, and reads on only if its token proves that. */
  void receive(Memory packet, int length, int flags) {
    if (open && packet.getWord(Packet.TOKEN, Long.BYTES) == tokens.incoming()) {
      long numbers = packet.getWord(Packet.SEQUENCE_AND_ACK, Long.BYTES);
      writer.onAcknowledged((int) numbers);
      reader.take(packet, length, Packet.high(numbers), flags);
    }
  }

  void onSent(Buffer packet, long error) {
    packet.pool.give(packet);
    if (error == 0) {
      writer.onSent();
    } else {
      fail("a send failed: " + transport.endpoint.library.explain(error));
    }
  }

  void onRead(Buffer chunk, long error) {
    chunk.filled = true;
    if (error != 0) {
      fail("a remote read failed: " + transport.endpoint.library.explain(error));
    } else if (open) {
      reader.advance();
    }
  }

  void putHeader(Memory packet, int sequence) {
    int flags = wantsAcknowledgement ? Packet.ACK_WANTED : 0;
    packet.putWord(Packet.TOKEN, tokens.outgoing(), Long.BYTES);
    packet.putWord(Packet.SENDER_AND_FLAGS, Packet.word(transport.rank, flags), Long.BYTES);
    packet.putWord(Packet.SEQUENCE_AND_ACK, Packet.word(sequence, reader.delivered), Long.BYTES);
  }

  /** Notes what came of posting a packet with the latest header. */
  boolean wasTaken(long status) {
    if (status != 0) {
      refused(status);
      return false;
    }
    hasConnected = true;
    refusedTicks = 0;
    owesAcknowledgement = false;
    wantsAcknowledgement = false;
    return true;
  }

  /** A provider says {@code -FI_EAGAIN} while its queue is full, and also while it connects. */
  void refused(long status) {
    if (status == -Fi.FI_EAGAIN) {
      refused = true;
      retryLater();
    } else {
      fail("libfabric refuses a transfer: " + transport.endpoint.library.explain(status));
    }
  }

  void oweAcknowledgement() {
    owesAcknowledgement = true;
    retryLater();
  }

  void retryLater() {
    if (!retrying) {
      retrying = true;
      transport.retry(this);
    }
  }

  /** Does what could not be done at once. Returns whether the peer was reported lost. */
  boolean retry() {
    retrying = false;
    String cause = failure;
    if (cause != null) {
      failure = null;
      writer.abandonChunks();
      close();
      sink.lost(cause);
      return true;
    }
    if (open) {
      reader.advance();
      boolean needsHeader = owesAcknowledgement || wantsAcknowledgement;
      if (open && !(needsHeader ? writer.postHeader() : writer.post())) {
        retryLater();
      }
    }
    return false;
  }

  /** Counts in ticks and not by the clock, so that a pause of this rank fails nobody. */
  void tick(Patience patience) {
    if (!open) {
      return;
    }
    refusedTicks = refused ? refusedTicks + 1 : 0;
    refused = false;
    gapTicks = reader.hasGap() && reader.delivered == deliveredAtTick ? gapTicks + 1 : 0;
    deliveredAtTick = reader.delivered;
    boolean unanswered =
        writer.acknowledged != writer.posted && writer.acknowledged == acknowledgedAtTick;
    quietTicks = unanswered ? quietTicks + 1 : 0;
    acknowledgedAtTick = writer.acknowledged;

    if (refusedTicks > (hasConnected ? patience.answer() : patience.connect())) {
      fail("libfabric has had no connection to it for " + Patience.inSeconds(refusedTicks));
    } else if (gapTicks > patience.missingPacket()) {
      fail("its connection broke, and a packet was lost");
    } else if (quietTicks >= QUIET_TICKS) {
      quietTicks = 0;
      askForAcknowledgement();
    }
  }

  boolean isOpen() {
    return open;
  }

  /** The sink hears of it from within a poll, when no transfer is half handled. */
  void fail(String cause) {
    if (open) {
      open = false;
      failure = cause;
      retryLater();
    }
  }

  void close() {
    idleWhenClosed |= open && writer.isIdle();
    open = false;
    failure = null;
    writer.release();
    reader.release();
    transport.buffers.abandon(this);
  }

  private void askForAcknowledgement() {
    askedAt = writer.posted;
    wantsAcknowledgement = true;
    if (!writer.postHeader()) {
      retryLater();
    }
  }
}
