package jmpi.internal.comm;

import java.io.IOException;
import java.util.Objects;
import jmpi.MpiException.Kind;
import jmpi.internal.messaging.Scope;
import jmpi.internal.transport.tcp.OpenPort;
import jmpi.internal.transport.tcp.PortLine;
import org.jspecify.annotations.Nullable;

/** Leaders that talk through a port, which one has opened and the other calls. */
final class PortChannel implements LeaderChannel {
  private final Scope scope;
  private @Nullable OpenPort port;
  private @Nullable PortLine line;

  private PortChannel(Scope scope, @Nullable OpenPort port, @Nullable PortLine line) {
    this.scope = scope;
    this.port = port;
    this.line = line;
  }

  static LeaderChannel accepting(Scope scope, OpenPort port) {
    return new PortChannel(scope, port, null);
  }

  static LeaderChannel calling(Scope scope, String portName) {
    return new PortChannel(scope, null, PortLine.call(portName));
  }

  @Override
  public byte[] swap(byte[] letter) {
    while (true) {
      try {
        if (port != null) {
          line = port.next(this::checkOwnGroup);
        }
        byte[] reply = Objects.requireNonNull(line).swap(letter, this::checkOwnGroup);
        port = null;
        return reply;
      } catch (IOException e) {
        hangUp(false);
        // A caller that is gone before its first letter is no reason not to take the next.
        if (port == null) {
          throw scope.error(Kind.PEER_LOST, "the other end of the port is gone: " + e.getMessage());
        }
      }
    }
  }

  @Override
  public void hangUp(boolean finished) {
    if (line != null) {
      line.close();
    }
  }

  private void checkOwnGroup() {
    scope.checkCollective("wait at a port");
    // Throws if the job has failed.
    scope.engine.enter();
    scope.engine.leave();
  }
}
