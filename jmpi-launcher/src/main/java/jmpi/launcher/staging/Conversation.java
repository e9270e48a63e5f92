package jmpi.launcher.staging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import jmpi.internal.text.Text;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;

/** Requests to the functions of host.sh in a shell on one host, each a single round trip. */
final class Conversation {
  static final String MARK = "jmpi-host-1 ";
  private static final int MAX_LINE = 8192;
  private static final String FUNCTIONS = functions("host.sh") + "\n" + functions("agent.sh");

  /** The lines that one request was answered with. */
  record Answer(List<String> lines) {
    /** Whether the shell has become the agent. */
    boolean started() {
      return lines.getLast().equals("started");
    }

    List<String> all(String key) {
      return lines.stream()
          .filter(line -> line.startsWith(key + " "))
          .map(line -> line.substring(key.length() + 1))
          .toList();
    }

    String first(String key) {
      return all(key).stream().findFirst().orElse("");
    }
  }

  private final Host host;
  private final Process shell;
  private final Duration hostTimeout;
  private boolean begun;
  private volatile long lastSignOfLife;
  private volatile boolean timedOut;

  Conversation(Host host, Process shell, Duration hostTimeout) {
    this.host = host;
    this.shell = shell;
    this.hostTimeout = hostTimeout;
  }

  /** The text as one word of a request, which must stay on one line. */
  static String quote(String text) {
    return Text.shellQuoted(text).replace("\n", "'\"$j_newline\"'");
  }

  static String quote(List<String> words) {
    return words.stream().map(Conversation::quote).collect(Collectors.joining(" "));
  }

  Process shell() {
    return shell;
  }

  Answer ask(String request) throws InterruptedException {
    // A command such as srun has yet to log in, or to wait its turn, when it is first asked.
    return exchange(request, List.of(), !begun && !(shell instanceof RemoteProcess));
  }

  /** As {@link #ask}, for a request that may start a container, whose image may be on its way. */
  Answer askPatiently(String request) throws InterruptedException {
    return exchange(request, List.of(), true);
  }

  /** A request that gives the host real work, and is followed by the bytes of these files. */
  void order(String request, List<Piece> pieces) throws InterruptedException {
    exchange(request, pieces, pieces.isEmpty());
  }

  private Answer exchange(String request, List<Piece> pieces, boolean slow)
      throws InterruptedException {
    Duration patience = hostTimeout.multipliedBy(slow ? RemoteShell.SLOW_START : 1);
    lastSignOfLife = System.nanoTime();
    Thread watchdog = Thread.ofPlatform().daemon().start(() -> watch(patience));
    try {
      // The braces make the shell read the whole script, and no more, before it runs any of it.
      String text = begun ? request : "{\n" + FUNCTIONS + "\n" + request + "\nserve\n}";
      begun = true;
      OutputStream out = shell.getOutputStream();
      out.write((text + "\n").getBytes(UTF_8));
      for (Piece piece : pieces) {
        piece.writeTo(out, () -> lastSignOfLife = System.nanoTime());
      }
      out.flush();
      return readAnswer();
    } catch (IOException e) {
      throw failure(patience);
    } finally {
      watchdog.interrupt();
    }
  }

  private void watch(Duration patience) {
    try {
      long left;
      while ((left = lastSignOfLife + patience.toNanos() - System.nanoTime()) > 0) {
        TimeUnit.NANOSECONDS.sleep(left);
      }
      timedOut = true;
      end();
    } catch (InterruptedException answered) {
      Thread.currentThread().interrupt();
    }
  }

  /** Ends the shell, and with it the children of a wrapper script, which hold its streams open. */
  void end() {
    if (!(shell instanceof RemoteProcess)) {
      shell.descendants().forEach(ProcessHandle::destroy);
    }
    shell.destroy();
  }

  /** Skips whatever a login script prints. */
  private Answer readAnswer() throws IOException {
    List<String> lines = new ArrayList<>();
    while (lines.isEmpty() || !List.of("done", "started").contains(lines.getLast())) {
      String line = readLine();
      int mark = line.indexOf(MARK);
      if (mark >= 0) {
        lines.add(line.substring(mark + MARK.length()));
        lastSignOfLife = System.nanoTime();
      }
    }
    return new Answer(lines);
  }

  /** Takes a byte at a time, since what follows the last answer is the agent's. */
  private String readLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    InputStream in = shell.getInputStream();
    for (int b = in.read(); b != '\n'; b = in.read()) {
      if (b < 0) {
        throw new EOFException();
      }
      if (line.size() < MAX_LINE) {
        line.write(b);
      }
    }
    return line.toString(UTF_8);
  }

  private LaunchException failure(Duration patience) throws InterruptedException {
    if (timedOut) {
      return LaunchException.failure(
          "%s: no answer for %d s while its agent was being started; check the host and the network,"
                  .formatted(host.name(), patience.toSeconds())
              + " or raise --host-timeout");
    }
    CompletableFuture<String> errors =
        CompletableFuture.supplyAsync(
            this::readErrors, task -> Thread.ofPlatform().daemon().start(task));
    String status = shell.waitFor(1, TimeUnit.SECONDS) ? " with status " + shell.exitValue() : "";
    String said = errors.completeOnTimeout("", 1, TimeUnit.SECONDS).join();
    return LaunchException.failure(
        host.name()
            + ": "
            + (said.isEmpty()
                ? "the shell there ended" + status + "; check that logging in can run /bin/sh"
                : "could not start an agent" + status + ": " + said));
  }

  /** The last few lines, since a login's banner may come first. */
  private String readErrors() {
    try {
      List<String> lines =
          new String(shell.getErrorStream().readNBytes(1 << 16), UTF_8).strip().lines().toList();
      return String.join("; ", lines.subList(Math.max(lines.size() - 4, 0), lines.size()));
    } catch (IOException closed) {
      return "";
    }
  }

  /** A script among the resources, without its comments. */
  static String functions(String script) {
    try (InputStream in = requireNonNull(Conversation.class.getResourceAsStream(script))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .collect(Collectors.joining("\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
