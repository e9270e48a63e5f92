package jmpi.internal.transport.tcp;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A connection's stream of bytes. No method waits. */
interface Wire {
  /** Reads what has arrived. Returns the number of bytes, or -1 at the end. */
  int read(ByteBuffer into) throws IOException;

  /** Takes as many bytes as there is room for. */
  void write(ByteBuffer from) throws IOException;

  /** Takes as many bytes as there is room for, from one buffer after the other. */
  void write(ByteBuffer[] from) throws IOException;

  /** Returns whether all bytes taken are in the kernel. */
  default boolean flush() throws IOException {
    return true;
  }

  /** Whether {@link #read} may have more to give though the socket is empty. */
  default boolean hasUnread() {
    return false;
  }

  /** Whether bytes that could not be written wait for the peer's answer, and not for room. */
  default boolean awaitsPeer() {
    return false;
  }

  /** The socket itself. */
  record Plain(SocketChannel socket) implements Wire {
    @Override
    public int read(ByteBuffer into) throws IOException {
      return socket.read(into);
    }

    @Override
    public void write(ByteBuffer from) throws IOException {
      socket.write(from);
    }

    @Override
    public void write(ByteBuffer[] from) throws IOException {
      socket.write(from);
    }
  }
}
