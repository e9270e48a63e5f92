package jmpi.internal.file;

import java.nio.file.Path;
import java.util.Set;
import java.util.function.Supplier;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.ParallelFile.Mode;
import jmpi.Request;
import jmpi.Status;
import jmpi.Window;
import jmpi.internal.datatype.View;
import jmpi.internal.file.FileThread.Task;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Operation;
import jmpi.internal.messaging.MessageStatus;
import jmpi.internal.messaging.OperationRequest;
import jmpi.internal.messaging.Scope;
import jmpi.internal.messaging.StagedRequest;
import jmpi.internal.messaging.Staging;
import jmpi.internal.window.ClosingWindow;
import org.jspecify.annotations.Nullable;

/** Checks one rank's reads and writes, and has the file's thread do them. */
final class FileAccesses {
  private final Scope scope;
  private final Path path;
  private final Set<Mode> modes;
  private final FileThread thread;

  volatile FileView view = FileView.BYTES;
  volatile boolean closed;

  /** In atomic mode, the window whose lock on rank 0 each access holds. */
  volatile @Nullable ClosingWindow turns;

  FileAccesses(Scope scope, Path path, Set<Mode> modes, FileThread thread) {
    this.scope = scope;
    this.path = path;
    this.modes = modes;
    this.thread = thread;
  }

  /** Throws unless the file is open, and open for reading or writing as {@code mode} says. */
  void check(String verb, @Nullable Mode mode) {
    if (closed) {
      throw error(Kind.CLOSED, verb, "it has been closed");
    }
    scope.checkOpen(verb);
    if (mode != null && !modes.contains(mode)) {
      throw error(Kind.STATE, verb, "it was opened without the mode " + mode);
    }
  }

  MpiException error(Kind kind, String verb, String reason) {
    return scope.error(kind, "cannot " + verb + " " + path + ": " + reason);
  }

  /** The view's elements that an access covers, if it is allowed at all. */
  long elementsOf(Mode mode, Data data) {
    String verb = verbOf(mode);
    check(verb, mode);
    scope.checkMemory((View) data, mode == Mode.READ, verb);
    Datatype element = view.element();
    if (data.byteSize() % element.size() != 0) {
      throw error(Kind.TYPE, verb, data + " are no whole number of the view's " + element);
    }
    if (data.byteSize() > 0 && view.layout().size() == 0) {
      throw error(Kind.TYPE, verb, "this rank's view is empty");
    }
    return data.byteSize() / element.size();
  }

  /** The position in the view of an offset, after which {@code bytes} must be addressable. */
  long positionOf(String verb, long offset, long bytes) {
    Datatype layout = view.layout();
    double reach = ((double) offset * view.element().size() + bytes) / Math.max(layout.size(), 1);
    if (offset < 0 || view.displacement() + (reach + 2) * layout.extent() >= 0x1p62) {
      throw error(Kind.ARGUMENT, verb, "the offset " + offset + " is negative or too large");
    }
    return offset * view.element().size();
  }

  /** A transfer on the user's own memory. */
  Transfer transfer(Mode mode, long offset, Data data) {
    elementsOf(mode, data);
    return new Transfer(view, positionOf(verbOf(mode), offset, data.byteSize()), (View) data);
  }

  /** Reads or writes, and returns the bytes moved. */
  long perform(Mode mode, long offset, Data data) {
    Transfer transfer = transfer(mode, offset, data);
    Transfer movable = movable(mode, transfer);
    long bytes = thread.call(verbOf(mode), task(mode, movable));
    copyBack(mode, movable, transfer, bytes);
    return bytes;
  }

  Request start(Mode mode, long offset, Data data) {
    Transfer transfer = transfer(mode, offset, data);
    Transfer movable = movable(mode, transfer);
    Task task = task(mode, movable);
    Operation done = new Operation();
    long[] moved = {0};
    var _ =
        thread
            .start(verbOf(mode), mode == Mode.WRITE ? thread.remembered(task) : task)
            .whenComplete(
                (bytes, thrown) -> {
                  moved[0] = thrown == null ? bytes : 0;
                  finish(done, thrown);
                });
    Supplier<Status> conclusion =
        () -> {
          copyBack(mode, movable, transfer, moved[0]);
          return MessageStatus.ofLength(moved[0], data.type());
        };
    if (mode == Mode.READ && transfer.data().isConfined()) {
      return new StagedRequest(scope, done, transfer.data(), conclusion);
    }
    return new OperationRequest(scope, done) {
      @Override
      protected Status conclude() {
        return conclusion.get();
      }
    };
  }

  private void finish(Operation done, @Nullable Throwable thrown) {
    Engine engine = scope.engine;
    engine.enter();
    try {
      if (thrown == null) {
        engine.complete(done);
      } else {
        MpiException error = FileThread.unwrap(thrown);
        String detail = String.valueOf(error.getMessage());
        engine.fail(done, new Failure(error.kind(), detail, error.getCause()));
      }
    } finally {
      engine.leave();
    }
  }

  private Task task(Mode mode, Transfer transfer) {
    Window lock = turns;
    return disk -> {
      if (lock != null) {
        lock.lock(mode == Mode.READ ? Window.Lock.SHARED : Window.Lock.EXCLUSIVE, 0);
      }
      try {
        if (mode == Mode.READ) {
          return disk.read(transfer);
        }
        disk.write(transfer);
        return transfer.bytes();
      } finally {
        if (lock != null) {
          lock.unlock(0);
        }
      }
    };
  }

  /** The transfer itself, or one on a copy if the file's thread may not touch its memory. */
  private static Transfer movable(Mode mode, Transfer transfer) {
    View data = transfer.data();
    if (!data.isConfined()) {
      return transfer;
    }
    View copy = mode == Mode.WRITE ? Staging.copyOf(data) : Staging.roomFor(data);
    return new Transfer(transfer.view(), transfer.position(), copy);
  }

  private static void copyBack(Mode mode, Transfer movable, Transfer original, long bytes) {
    if (mode == Mode.READ && original.data().isConfined()) {
      movable.data().copyTo(0, original.data(), 0, bytes);
    }
  }

  private static String verbOf(Mode mode) {
    return mode == Mode.READ ? "read" : "write";
  }
}
