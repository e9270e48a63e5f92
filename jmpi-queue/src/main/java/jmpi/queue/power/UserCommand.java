package jmpi.queue.power;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import jmpi.internal.text.Text;

/** Runs one of the shell commands in the power settings. */
public final class UserCommand {
  private static final int SHOWN_BYTES = 1000;

  /** How a command ended, and the start of what it printed. */
  public record Outcome(int status, String output) {
    /** For a command that has failed. */
    public String complaint() {
      return "exited with status " + status + (output.isEmpty() ? "" : ": " + output);
    }
  }

  private UserCommand() {}

  /** Its streams are files, since a pipe would stay open in any daemon that the command starts. */
  public static Outcome run(
      String command, Map<String, String> variables, String input, long millis)
      throws IOException, InterruptedException {
    Path in = Files.writeString(Files.createTempFile("jmpiq-", ".in"), input);
    Path out = Files.createTempFile("jmpiq-", ".out");
    try {
      ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", command);
      builder.environment().putAll(variables);
      builder.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectErrorStream(true);
      Process process = builder.start();
      if (!process.waitFor(millis, TimeUnit.MILLISECONDS)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        throw new IOException("it took longer than " + Text.plain(millis / 1000.0) + " s");
      }
      try (var printed = Files.newInputStream(out)) {
        String output = new String(printed.readNBytes(SHOWN_BYTES), UTF_8);
        return new Outcome(process.exitValue(), Text.oneLine(output));
      }
    } finally {
      Files.deleteIfExists(in);
      Files.deleteIfExists(out);
    }
  }
}
