package jmpi.internal.pool;

import java.io.Serializable;
import java.util.concurrent.Callable;
import jmpi.MpiException;
import org.jspecify.annotations.Nullable;

/** How a task ended on its worker. */
sealed interface Outcome extends Serializable {
  /** Runs a serialised task, and gives its serialised outcome. */
  static byte[] of(byte[] task) {
    try {
      return Protocol.encode(new Returned(((Callable<?>) Protocol.decode(task)).call()));
    } catch (Throwable thrown) {
      return Protocol.encode(new Threw(thrown));
    }
  }

  record Returned(@Nullable Object value) implements Outcome {}

  /** The exception travels twice, since its own class may not be serialisable. */
  final class Threw implements Outcome {
    private static final long serialVersionUID = 1;

    private final byte[] original;
    private final RemoteException standIn;

    Threw(Throwable thrown) {
      standIn = new RemoteException(thrown, 0);
      original = encodeIfPossible(thrown);
    }

    Throwable thrown() {
      try {
        return (Throwable) Protocol.decode(original);
      } catch (MpiException unreadable) {
        return standIn;
      }
    }

    private static byte[] encodeIfPossible(Throwable thrown) {
      try {
        return Protocol.encode(thrown);
      } catch (RuntimeException | Error unwritable) {
        return new byte[0];
      }
    }
  }

  /** Has the text, the stack and the causes of an exception that could not be sent. */
  final class RemoteException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Causes can form a cycle. */
    private static final int MOST_CAUSES = 20;

    private RemoteException(Throwable original, int depth) {
      super(original.toString());
      setStackTrace(original.getStackTrace());
      Throwable cause = original.getCause();
      if (cause != null && depth < MOST_CAUSES) {
        initCause(new RemoteException(cause, depth + 1));
      }
    }
  }
}
