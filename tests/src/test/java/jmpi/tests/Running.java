package jmpi.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A command that has been started. Closing it kills it and whatever it has started. */
public final class Running implements AutoCloseable {
  private final Process process;
  private final String command;
  private final Duration limit;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final List<Thread> readers;

  Running(Process process, String command, Duration limit) {
    this.process = process;
    this.command = command;
    this.limit = limit;
    readers = List.of(copy(process.getInputStream(), out), copy(process.getErrorStream(), err));
  }

  private static Thread copy(InputStream from, OutputStream to) {
    return Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                from.transferTo(to);
              } catch (IOException ignored) {
                // The process has been killed.
              }
            });
  }

  /** The process; for a command in bin/ it is the JVM, since the script replaces itself. */
  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Standard output so far. */
  public String out() {
    return out.toString(UTF_8);
  }

  /** Standard error so far. */
  public String err() {
    return err.toString(UTF_8);
  }

  /** The same without jmpirun's lines about a slow start, which a loaded machine may cause. */
  public String errOfJob() {
    return err().replaceAll("(?m)^jmpirun: waiting for .*\n", "");
  }

  /** Writes a little to standard input, and leaves that open. */
  public void type(String text) {
    try {
      process.getOutputStream().write(text.getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes this to standard input, in the background, and closes that. */
  public void endInput(String text) {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try (OutputStream in = process.getOutputStream()) {
                in.write(text.getBytes(UTF_8));
              } catch (IOException ignored) {
                // It did not want it all.
              }
            });
  }

  /** Waits until so many lines of standard output contain a text, and gives them. */
  public List<String> awaitLines(int count, String text) {
    until(() -> linesWith(text).size() >= count || hasEnded(), count + " lines with " + text);
    if (linesWith(text).size() < count) {
      throw failure("ended without " + count + " lines with " + text);
    }
    return linesWith(text);
  }

  private List<String> linesWith(String text) {
    return out().lines().filter(line -> line.contains(text)).toList();
  }

  /** Waits for a condition, and fails the test with the output so far if it never holds. */
  public void until(BooleanSupplier condition, String what) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
        throw failure("timed out waiting for " + what);
      }
      LockSupport.parkNanos(5_000_000);
    }
  }

  /** Waits for its end. */
  public Result await() {
    until(this::hasEnded, "its end");
    return new Result(command, process.exitValue(), out(), errOfJob());
  }

  /** Sends a signal, such as {@code INT} or {@code STOP}, to a process or, if negative, a group. */
  public static void signal(String name, long pid) {
    try {
      new ProcessBuilder("sh", "-c", "kill -s " + name + " -- " + pid).start().onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean hasEnded() {
    return !process.isAlive() && readers.stream().noneMatch(Thread::isAlive);
  }

  private AssertionError failure(String what) {
    return new AssertionError(command + " " + what + "\n" + out() + err());
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      // Until it has gone it holds its ports, and may finish a write in the test's folder.
      process.toHandle().onExit().join();
    }
  }
}
