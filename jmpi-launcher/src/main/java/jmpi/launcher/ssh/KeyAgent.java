package jmpi.launcher.ssh;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.apache.sshd.agent.common.AbstractAgentProxy;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;

/** ssh-agent, over the JDK's Unix sockets: SSHD's own client needs a native library. */
final class KeyAgent extends AbstractAgentProxy {
  private static final int MAX_ANSWER = 256 * 1024;

  private final Path socket;

  KeyAgent(Path socket) {
    super(null);
    this.socket = socket;
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  /** A connection a request, so that there is nothing to share between hosts or to close. */
  @Override
  protected Buffer request(Buffer request) throws IOException {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      Channels.newOutputStream(channel).write(request.getCompactData());
      DataInputStream in = new DataInputStream(Channels.newInputStream(channel));
      int length = in.readInt();
      if (length < 1 || length > MAX_ANSWER) {
        throw new IOException("it does not answer as ssh-agent does");
      }
      byte[] answer = new byte[length];
      in.readFully(answer);
      return new ByteArrayBuffer(answer);
    }
  }
}
