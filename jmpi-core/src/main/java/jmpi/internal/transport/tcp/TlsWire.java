package jmpi.internal.transport.tcp;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;

/** A socket under TLS. The TLS handshake happens along the way, in reads, writes and flushes. */
final class TlsWire implements Wire {
  /** Records that one system call may move. */
  private static final int RECORDS = 4;

  private static final ByteBuffer[] NOTHING = {};

  private final SocketChannel socket;
  private final SSLEngine engine;
  private final int recordBytes;

  /** Each of the three holds its content from position to limit. */
  private final ByteBuffer cipherIn;

  private final ByteBuffer cipherOut;
  private final ByteBuffer plainIn;

  private boolean needsInput = true;

  TlsWire(SocketChannel socket, SSLEngine engine) {
    this.socket = socket;
    this.engine = engine;
    recordBytes = engine.getSession().getPacketBufferSize();
    cipherIn = ByteBuffer.allocate(RECORDS * recordBytes).flip();
    cipherOut = ByteBuffer.allocate(RECORDS * recordBytes).flip();
    plainIn = ByteBuffer.allocate(recordBytes).flip();
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    if (!plainIn.hasRemaining()) {
      if (needsInput && !fill()) {
        return -1;
      }
      if (!needsInput && !decrypt()) {
        return -1;
      }
    }
    int count = Math.min(plainIn.remaining(), into.remaining());
    into.put(plainIn.array(), plainIn.position(), count);
    plainIn.position(plainIn.position() + count);
    return count;
  }

  @Override
  public void write(ByteBuffer from) throws IOException {
    write(new ByteBuffer[] {from});
  }

  @Override
  public void write(ByteBuffer[] from) throws IOException {
    while (drain() && encrypt(from)) {
      // Each turn fills the buffer and hands it to the kernel.
    }
  }

  @Override
  public boolean flush() throws IOException {
    if (engine.getHandshakeStatus() == HandshakeStatus.NEED_WRAP) {
      write(NOTHING);
    }
    return drain();
  }

  @Override
  public boolean hasUnread() {
    return plainIn.hasRemaining() || !needsInput;
  }

  @Override
  public boolean awaitsPeer() {
    return !cipherOut.hasRemaining() && engine.getHandshakeStatus() == HandshakeStatus.NEED_UNWRAP;
  }

  /** Returns whether the stream goes on. */
  private boolean fill() throws IOException {
    int count = socket.read(cipherIn.compact());
    cipherIn.flip();
    needsInput = count <= 0;
    return count >= 0;
  }

  /** Opens one record. Returns whether the stream goes on. */
  private boolean decrypt() throws IOException {
    SSLEngineResult result = engine.unwrap(cipherIn, plainIn.clear());
    plainIn.flip();
    if (result.getStatus() == Status.BUFFER_OVERFLOW) {
      throw new SSLException("it sent an oversized TLS record");
    }
    needsInput = result.getStatus() == Status.BUFFER_UNDERFLOW || !cipherIn.hasRemaining();
    runTasks();
    // The engine reads no further until its answer is wrapped, however full the socket is.
    if (engine.getHandshakeStatus() == HandshakeStatus.NEED_WRAP) {
      wrapAll(NOTHING, 0);
      drain();
    }
    return result.getStatus() != Status.CLOSED;
  }

  /** Returns whether it made any records. Room for one more is left for {@link #decrypt}. */
  private boolean encrypt(ByteBuffer[] from) throws IOException {
    wrapAll(from, recordBytes);
    return cipherOut.hasRemaining();
  }

  private void wrapAll(ByteBuffer[] from, int spare) throws IOException {
    cipherOut.compact();
    try {
      while (cipherOut.remaining() >= recordBytes + spare && hasWork(from)) {
        SSLEngineResult result = engine.wrap(from, cipherOut);
        if (result.getStatus() != Status.OK) {
          throw new SSLException("it closed its TLS session");
        }
        runTasks();
        if (result.bytesProduced() == 0) {
          return;
        }
      }
    } finally {
      cipherOut.flip();
    }
  }

  private boolean hasWork(ByteBuffer[] from) {
    return engine.getHandshakeStatus() == HandshakeStatus.NEED_WRAP
        || (from.length > 0 && from[from.length - 1].hasRemaining());
  }

  private boolean drain() throws IOException {
    if (cipherOut.hasRemaining()) {
      socket.write(cipherOut);
    }
    return !cipherOut.hasRemaining();
  }

  private void runTasks() {
    while (engine.getHandshakeStatus() == HandshakeStatus.NEED_TASK) {
      engine.getDelegatedTask().run();
    }
  }
}
