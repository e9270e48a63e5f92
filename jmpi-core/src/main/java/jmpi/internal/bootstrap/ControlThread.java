package jmpi.internal.bootstrap;

import java.io.IOException;
import jmpi.internal.control.ToRank;

/**
 * Reads what a rank's agent sends, and halts the JVM if the agent is lost. It has no switch over
 * types, whose first use needs classes that a full heap has no room for.
 */
final class ControlThread extends Thread {
  private static final long FULL_HEAP_PAUSE_MILLIS = 50;

  private final LaunchedJob job;

  ControlThread(LaunchedJob job) {
    super("jmpi-control");
    this.job = job;
    setDaemon(true);
  }

  @Override
  public void run() {
    try {
      while (true) {
        receive(next());
      }
    } catch (IOException e) {
      if (!job.ending().isLeaving()) {
        halt();
      }
    }
  }

  /** The program may catch its own OutOfMemoryError and free the heap, so a message can wait. */
  private ToRank next() throws IOException {
    for (boolean full = false; ; full = true) {
      try {
        if (full) {
          Thread.sleep(FULL_HEAP_PAUSE_MILLIS);
        }
        return job.channel().receive();
      } catch (OutOfMemoryError | InterruptedException expected) {
        // The channel gives the same message again.
      }
    }
  }

  /**
   * In the order of a job's life, so that a plain job loads the classes of the first three only.
   */
  private void receive(ToRank message) {
    if (message instanceof ToRank.Welcome welcome) {
      job.known().update(welcome.job());
      job.replies().put(Replies.WELCOME, message);
    } else if (message instanceof ToRank.Addresses) {
      job.replies().put(Replies.ADDRESSES, message);
    } else if (message instanceof ToRank.AllClosed) {
      job.ending().allClosed();
    } else if (message instanceof ToRank.Ask ask) {
      answer(ask);
    } else if (message instanceof ToRank.Resizing resizing) {
      job.ownResizeControl().receive(resizing);
    } else if (message instanceof ToRank.Update update) {
      job.known().update(update.job());
    } else if (message instanceof ToRank.Answer answer) {
      job.replies().put(answer.question(), message);
    } else if (message instanceof ToRank.OfPeer event) {
      job.peerEvents().take(event);
    } else if (message instanceof ToRank.Release) {
      job.ending().spare();
    }
  }

  private void answer(ToRank.Ask ask) {
    Participant running = job.ending().participant();
    try {
      if (running != null) {
        running.asked(ask.topic(), ask.question());
      }
    } catch (OutOfMemoryError expected) {
      // Whoever asks does without the answer of a rank that is busy.
    }
  }

  private void halt() {
    try {
      job.removeFiles();
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }
}
