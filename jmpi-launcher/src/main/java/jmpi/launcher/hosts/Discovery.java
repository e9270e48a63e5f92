package jmpi.launcher.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import jmpi.launcher.hostfile.Hostfile;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.spi.LaunchException;

/** {@code --discover-hosts}: a shell command that prints a hostfile. */
final class Discovery {
  private static final int MAX_SECONDS = 30;
  private static final int MAX_BYTES = 1 << 20;

  private Discovery() {}

  static HostList run(String command) {
    String source = "--discover-hosts " + command;
    List<String> words =
        Installation.WINDOWS ? List.of("cmd", "/c", command) : List.of("/bin/sh", "-c", command);
    try {
      Process process = new ProcessBuilder(words).start();
      try {
        return new HostList(source, Hostfile.parse(output(process, source), "from " + source));
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
      }
    } catch (IOException | ExecutionException e) {
      throw LaunchException.usage("cannot run " + source + ": " + e.getMessage());
    } catch (TimeoutException e) {
      throw LaunchException.usage(source + " took longer than " + MAX_SECONDS + " s");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw LaunchException.failure("interrupted while waiting for " + source);
    }
  }

  private static String output(Process process, String source)
      throws IOException, InterruptedException, ExecutionException, TimeoutException {
    process.getOutputStream().close();
    FutureTask<byte[]> errors = collect(process.getErrorStream());
    byte[] output = collect(process.getInputStream()).get(MAX_SECONDS, TimeUnit.SECONDS);
    if (output.length > MAX_BYTES) {
      throw LaunchException.usage(source + " prints more than the limit of 1 MiB");
    }
    if (!process.waitFor(MAX_SECONDS, TimeUnit.SECONDS)) {
      throw new TimeoutException();
    }
    if (process.exitValue() != 0) {
      String said = new String(errors.get(MAX_SECONDS, TimeUnit.SECONDS), UTF_8).strip();
      String last = said.substring(said.lastIndexOf('\n') + 1);
      throw LaunchException.usage(
          "%s exited with status %d%s"
              .formatted(source, process.exitValue(), last.isEmpty() ? "" : ": " + last));
    }
    return new String(output, UTF_8);
  }

  private static FutureTask<byte[]> collect(InputStream in) {
    FutureTask<byte[]> bytes =
        new FutureTask<>(
            () -> {
              try (in) {
                return in.readNBytes(MAX_BYTES + 1);
              }
            });
    Daemons.start("jmpi-discovery", bytes::run);
    return bytes;
  }
}
