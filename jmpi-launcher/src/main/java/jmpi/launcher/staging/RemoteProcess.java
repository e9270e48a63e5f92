package jmpi.launcher.staging;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** A process on another host, seen through a connection. */
public final class RemoteProcess extends Process {
  private final OutputStream input;
  private final InputStream output;
  private final InputStream errors;
  private final CompletableFuture<Integer> status;
  private final Closeable connection;

  /** The status must complete, and normally, when the connection is closed. */
  public RemoteProcess(
      OutputStream input,
      InputStream output,
      InputStream errors,
      CompletableFuture<Integer> status,
      Closeable connection) {
    this.input = input;
    this.output = output;
    this.errors = errors;
    this.status = status;
    this.connection = connection;
  }

  @Override
  public OutputStream getOutputStream() {
    return input;
  }

  @Override
  public InputStream getInputStream() {
    return output;
  }

  @Override
  public InputStream getErrorStream() {
    return errors;
  }

  @Override
  public int waitFor() throws InterruptedException {
    try {
      return status.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public int exitValue() {
    if (!status.isDone()) {
      throw new IllegalThreadStateException("still running");
    }
    return status.join();
  }

  @Override
  public void destroy() {
    try {
      connection.close();
    } catch (IOException ignored) {
      // A connection that cannot be closed is as good as gone.
    }
  }
}
