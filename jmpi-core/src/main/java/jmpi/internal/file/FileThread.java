package jmpi.internal.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.messaging.Scope;
import jmpi.internal.text.IoErrors;
import org.jspecify.annotations.Nullable;

/**
 * Does all of a rank's work on one file, in the order asked for. It is what makes an access
 * nonblocking; and since it takes no interrupts, none can close the file's channel.
 */
final class FileThread {
  /** Work that gives a length or a size. */
  interface Task {
    long run(Disk disk) throws IOException;
  }

  /** Work that gives nothing. */
  interface Chore {
    void run(Disk disk) throws IOException;

    default Task asTask() {
      return disk -> {
        run(disk);
        return 0;
      };
    }
  }

  private final Scope scope;
  private final Path path;
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Worker::new);
  private @Nullable Disk disk;

  /** Why the first nonblocking write since the last sync failed. Only the thread touches it. */
  private @Nullable MpiException failedWrite;

  /** Deaf to a program that interrupts every thread that it finds. */
  private final class Worker extends Thread {
    Worker(Runnable work) {
      super(work, "jmpi-file");
      setDaemon(true);
    }

    @Override
    public void interrupt() {
      if (thread.isShutdown()) {
        super.interrupt();
      }
    }
  }

  FileThread(Scope scope, Path path) {
    this.scope = scope;
    this.path = path;
  }

  void open(Set<? extends OpenOption> options) {
    join(
        CompletableFuture.runAsync(
            () -> {
              try {
                disk = new Disk(FileChannel.open(path, options));
              } catch (IOException e) {
                throw failure("open", e);
              }
            },
            thread));
  }

  CompletableFuture<Long> start(String verb, Task task) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return task.run(Objects.requireNonNull(disk));
          } catch (IOException e) {
            throw failure(verb, e);
          }
        },
        thread);
  }

  long call(String verb, Task task) {
    return join(start(verb, task));
  }

  void run(String verb, Chore chore) {
    call(verb, chore.asTask());
  }

  /** A write whose failure the next sync or close throws too, since nobody need await it. */
  Task remembered(Task write) {
    return file -> {
      try {
        return write.run(file);
      } catch (Throwable thrown) {
        if (failedWrite == null) {
          failedWrite = thrown instanceof IOException e ? failure("write", e) : unwrap(thrown);
        }
        throw thrown;
      }
    };
  }

  void sync() {
    runAfterWrites("sync", Disk::sync);
  }

  /** Finishes the work under way first. */
  void close() {
    try {
      if (disk != null) {
        runAfterWrites("close", Disk::close);
      }
    } finally {
      thread.shutdown();
    }
  }

  /** What a task threw, as an error for the user. */
  static MpiException unwrap(Throwable thrown) {
    Throwable cause =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    return cause instanceof MpiException known
        ? new MpiException(known.kind(), String.valueOf(known.getMessage()), known.getCause())
        : new MpiException(Kind.IO, "a file access failed: " + cause, cause);
  }

  private void runAfterWrites(String verb, Chore chore) {
    run(
        verb,
        file -> {
          MpiException failed = failedWrite;
          failedWrite = null;
          try {
            chore.run(file);
          } catch (IOException e) {
            failed = failed != null ? failed : failure(verb, e);
          }
          if (failed != null) {
            throw failed;
          }
        });
  }

  private static <T extends @Nullable Object> T join(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      throw unwrap(e);
    }
  }

  private MpiException failure(String verb, IOException cause) {
    String host = scope.endpoint().job().hostName(scope.peer(scope.rank()));
    return new MpiException(
        Kind.IO,
        "%s on %s: cannot %s %s: %s".formatted(scope, host, verb, path, IoErrors.reason(cause)),
        cause);
  }
}
