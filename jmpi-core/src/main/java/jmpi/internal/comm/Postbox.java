package jmpi.internal.comm;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.ProcessManager;
import org.jspecify.annotations.Nullable;

/** The letters that ranks with no link to this one have sent through the job's process manager. */
public final class Postbox {
  private final Map<Integer, ArrayDeque<byte[]>> letters = new HashMap<>();
  private final Map<Integer, String> departures = new HashMap<>();
  private @Nullable String failure;

  public synchronized void put(int peer, byte[] letter) {
    letters.computeIfAbsent(peer, _ -> new ArrayDeque<>()).add(letter);
    notifyAll();
  }

  synchronized void departed(int peer, String how) {
    departures.put(peer, how);
    notifyAll();
  }

  public synchronized void fail(String reason) {
    failure = reason;
    notifyAll();
  }

  LeaderChannel channelTo(int peer, ProcessManager processManager) {
    return new LeaderChannel() {
      @Override
      public byte[] swap(byte[] letter) {
        processManager.post(peer, letter);
        return take(peer);
      }

      @Override
      public void hangUp(boolean finished) {
        if (!finished) {
          processManager.post(peer, new byte[0]);
        }
      }
    };
  }

  private synchronized byte[] take(int peer) {
    boolean interrupted = false;
    try {
      while (true) {
        ArrayDeque<byte[]> waiting = letters.remove(peer);
        if (waiting != null) {
          byte[] letter = waiting.remove();
          if (!waiting.isEmpty()) {
            letters.put(peer, waiting);
          }
          return letter;
        }
        if (failure != null) {
          throw new MpiException(Kind.ABORTED, failure);
        }
        String departure = departures.get(peer);
        if (departure != null) {
          throw new MpiException(Kind.PEER_LOST, departure);
        }
        try {
          wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
