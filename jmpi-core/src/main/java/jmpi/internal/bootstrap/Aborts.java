package jmpi.internal.bootstrap;

import java.io.PrintWriter;
import java.io.StringWriter;
import jmpi.MpiException;
import jmpi.internal.control.ControlFrames;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.World;

/** Asks jmpirun to end the job, even when the heap is full. Neither method returns. */
final class Aborts {
  private static final int MAX_CAUSES = 16;
  private static final int MAX_TRACE_CHARS = 1 << 20;

  private final AgentChannel channel;

  /** Made ahead, since it is for when nothing more can be made. */
  private final byte[] heapIsFull =
      ControlFrames.encode(new FromRank.Aborted(1, fullHeap(), true, false, World.NO_RANK));

  Aborts(AgentChannel channel) {
    this.channel = channel;
  }

  void abort(int status, String reason) {
    String text = reason.isEmpty() ? "aborted the job" : "aborted the job: " + reason;
    endJob(ControlFrames.encode(new FromRank.Aborted(status, text, false, false, World.NO_RANK)));
  }

  /** jmpirun prints the first trace only, and not every rank's. */
  void threw(Throwable thrown) {
    byte[] frame;
    try {
      StringWriter trace = new StringWriter().append("threw an exception:\n");
      thrown.printStackTrace(new PrintWriter(trace));
      trace.getBuffer().setLength(Math.min(trace.getBuffer().length(), MAX_TRACE_CHARS));
      String text = trace.toString().stripTrailing();
      ClosedRankException closed = ClosedRankException.behind(thrown);
      int closedPeer = closed == null ? World.NO_RANK : closed.rank();
      frame =
          ControlFrames.encode(new FromRank.Aborted(1, text, true, blamesPeer(thrown), closedPeer));
    } catch (OutOfMemoryError | NoClassDefFoundError e) {
      // The latter is of a class that the full heap has kept from being initialised.
      frame = heapIsFull;
    }
    endJob(frame);
  }

  private static String fullHeap() {
    return "threw an OutOfMemoryError: its Java heap of "
        .concat(Long.toString(Runtime.getRuntime().maxMemory() >> 20))
        .concat(" MiB is full; give it more with -J-Xmx, or use more ranks or hosts");
  }

  private static boolean blamesPeer(Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      if (cause instanceof MpiException error && error.kind() == MpiException.Kind.PEER_LOST) {
        return true;
      }
    }
    return false;
  }

  private void endJob(byte[] frame) {
    try {
      System.out.flush();
      System.err.flush();
    } catch (OutOfMemoryError expected) {
      // The cause matters more than the last of the output.
    }
    channel.send(frame);
    LaunchedJob.awaitEndOfJvm();
  }
}
