package jmpi.launcher.serve;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.staging.RemoteShell;
import org.apache.sshd.server.Environment;
import org.apache.sshd.server.ExitCallback;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.command.Command;
import org.jspecify.annotations.Nullable;

/**
 * A shell for one channel. SSHD's own polls its streams, and destroys only the shell: this one
 * blocks on them, and takes the shell's descendants along when its client goes.
 */
final class ShellCommand implements Command {
  /** Long enough for an agent to stop its ranks and remove their files. */
  private static final long GRACE_MILLIS = 3000;

  private static final int CHUNK_BYTES = 1 << 16;

  private final List<String> arguments;
  private final Set<ShellCommand> running;
  private final CountDownLatch reported = new CountDownLatch(1);
  private InputStream in = InputStream.nullInputStream();
  private OutputStream out = OutputStream.nullOutputStream();
  private OutputStream err = OutputStream.nullOutputStream();
  private @Nullable ExitCallback onExit;
  private volatile @Nullable Process process;
  private volatile List<ProcessHandle> doomed = List.of();

  /** It is in {@code running} while its shell is. */
  ShellCommand(List<String> arguments, Set<ShellCommand> running) {
    this.arguments = arguments;
    this.running = running;
  }

  @Override
  public void setInputStream(InputStream in) {
    this.in = in;
  }

  @Override
  public void setOutputStream(OutputStream out) {
    this.out = out;
  }

  @Override
  public void setErrorStream(OutputStream err) {
    this.err = err;
  }

  @Override
  public void setExitCallback(ExitCallback callback) {
    onExit = callback;
  }

  /** The client's variables are left out, as sshd does by default. */
  @Override
  public void start(ChannelSession channel, Environment clients) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(RemoteShell.PROGRAM);
    builder.command().addAll(arguments);
    Process shell = builder.start();
    process = shell;
    running.add(this);
    Daemons.start(
        "jmpi-serve-input",
        () -> {
          copy(in, shell.getOutputStream());
          Daemons.close(shell.getOutputStream());
          // The client may send on after the command has stopped reading.
          copy(in, OutputStream.nullOutputStream());
        });
    Daemons.start("jmpi-serve-output", () -> report(shell));
  }

  private void report(Process shell) throws InterruptedException {
    try {
      Thread errors = Daemons.start("jmpi-serve-errors", () -> copy(shell.getErrorStream(), err));
      copy(shell.getInputStream(), out);
      errors.join();
      int status = shell.waitFor();
      running.remove(this);
      requireNonNull(onExit).onExit(status);
    } finally {
      reported.countDown();
    }
  }

  private static void copy(InputStream from, OutputStream to) {
    byte[] chunk = new byte[CHUNK_BYTES];
    try {
      for (int length = from.read(chunk); length >= 0; length = from.read(chunk)) {
        to.write(chunk, 0, length);
        to.flush();
      }
    } catch (IOException ignored) {
      // The command or its client has gone.
    }
  }

  @Override
  public void destroy(ChannelSession channel) {
    if (running.contains(this)) {
      Daemons.start(
          "jmpi-serve-end",
          () -> {
            end();
            awaitEnd();
          });
    }
  }

  /** Sends SIGTERM to the shell and all that it has started. */
  synchronized void end() {
    Process shell = requireNonNull(process);
    if (doomed.isEmpty()) {
      List<ProcessHandle> family = new ArrayList<>(List.of(shell.toHandle()));
      shell.descendants().forEach(family::add);
      doomed = family;
      family.forEach(ProcessHandle::destroy);
    }
  }

  /** Kills those that have not heeded {@link #end}. */
  void awaitEnd() {
    try {
      reported.await(GRACE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    doomed.forEach(ProcessHandle::destroyForcibly);
  }
}
