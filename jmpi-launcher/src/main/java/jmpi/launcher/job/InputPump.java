package jmpi.launcher.job;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import jmpi.internal.control.Supervision;
import jmpi.internal.control.ToAgent;
import jmpi.launcher.protocol.Daemons;
import org.jspecify.annotations.Nullable;

/** Sends jmpirun's standard input to the hosts of its readers, as fast as those read it. */
final class InputPump {
  private static final int CHUNK_BYTES = 1 << 18;

  private final Semaphore taken = new Semaphore(0);
  private final Thread thread;

  private InputPump(List<AgentLink> links) {
    thread = Daemons.start("jmpi-stdin", () -> pump(links));
  }

  /**
   * Starts one, unless no rank reads, or the only reader is on this machine and reads by itself.
   */
  static @Nullable InputPump startIfNeeded(Agents agents) {
    int reader = agents.plan().supervision().reader();
    if (reader == Supervision.ALL_RANKS) {
      return new InputPump(IntStream.range(0, agents.count()).mapToObj(agents::link).toList());
    }
    if (reader == Supervision.NO_RANK || agents.host(agents.hostOf(reader)).local()) {
      return null;
    }
    return new InputPump(List.of(agents.link(agents.hostOf(reader))));
  }

  private void pump(List<AgentLink> links) throws InterruptedException {
    // A channel, unlike System.in, lets an interrupt end the read.
    FileChannel in = new FileInputStream(FileDescriptor.in).getChannel();
    ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
    try {
      while (in.read(chunk.clear()) > 0) {
        ToAgent bytes = new ToAgent.Input(Arrays.copyOf(chunk.array(), chunk.position()));
        links.forEach(link -> link.send(bytes));
        taken.acquire(links.size());
      }
    } catch (IOException ignored) {
      // Input that cannot be read has ended.
    }
    links.forEach(link -> link.send(new ToAgent.Input(new byte[0])));
  }

  void taken() {
    taken.release();
  }

  void stop() {
    Daemons.start("jmpi-stdin-stop", thread::interrupt);
  }
}
