package jmpi.internal.bootstrap;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.ByteBuffer;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.ControlFrames;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.ToRank;

/** A rank's connection to its agent. A plain socket, since an interrupt would close a channel. */
final class AgentChannel {

  private final Socket socket = new Socket(Proxy.NO_PROXY);
  private final InputStream in;
  private final OutputStream out;

  AgentChannel(AgentTicket ticket, int rank) throws IOException {

    try {
      socket.connect(
          new InetSocketAddress(
              InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), ticket.port()));
      socket.setTcpNoDelay(true);
      in = new BufferedInputStream(socket.getInputStream());
      out = socket.getOutputStream();
      AgentTicket.show(ticket.rankWord(), out);
      out.write(ByteBuffer.allocate(Integer.BYTES).putInt(rank).array());
      AgentTicket.expect(ticket.agentWord(), in);
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** If the heap is too full for the message, the next call reads it again. */
  ToRank receive() throws IOException {
    in.mark(Integer.MAX_VALUE);
    try {
      return ToRank.read(ControlFrames.next(in));
    } catch (OutOfMemoryError e) {
      in.reset();
      throw e;
    }
  }

  void send(FromRank message) {
    send(ControlFrames.encode(message));
  }

  synchronized void send(byte[] encoded) {
    // An interrupted virtual thread that has to wait for a socket closes it.
    boolean interrupted = Thread.interrupted();
    try {
      out.write(encoded);
    } catch (IOException e) {
      close(); // The thread that receives deals with the loss.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  void close() {
    try {
      socket.close();
    } catch (IOException expected) {
      // Nothing more can be done with it.
    }
  }
}
