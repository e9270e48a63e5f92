package jmpi.launcher.job;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.launcher.protocol.Daemons;

/** Sends jmpirun's standard input to the hosts of its readers, as fast as those read it. */
final class InputPump {
  private static final int CHUNK_BYTES = 1 << 18;

  private final Semaphore taken = new Semaphore(0);
  private final Thread thread;

  InputPump(List<AgentLink> links) {
    thread = Daemons.start("jmpi-stdin", () -> pump(links));
  }

  private void pump(List<AgentLink> links) throws InterruptedException {
    // A channel, unlike System.in, lets an interrupt end the read.
    FileChannel in = new FileInputStream(FileDescriptor.in).getChannel();
    ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
    try {
      while (in.read(chunk.clear()) > 0) {
        Frame bytes = new Frame(FrameKind.INPUT, 0, Arrays.copyOf(chunk.array(), chunk.position()));
        links.forEach(link -> link.send(bytes));
        taken.acquire(links.size());
      }
    } catch (IOException ignored) {
      // Input that cannot be read has ended.
    }
    links.forEach(link -> link.send(Frame.of(FrameKind.INPUT)));
  }

  void taken() {
    taken.release();
  }

  void stop() {
    Daemons.start("jmpi-stdin-stop", thread::interrupt);
  }
}
