package jmpi.launcher.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Map;

/** Asks the user for a passphrase where ssh would: on the terminal, or through SSH_ASKPASS. */
@SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again without a terminal.
final class Prompt {
  private static final File TERMINAL = new File("/dev/tty");

  /** The JDK's console is not to be had once output is piped, as a job's often is. */
  private static final String READ_UNECHOED =
      "trap 'stty echo; echo >/dev/tty' EXIT; trap exit INT TERM HUP; stty -echo;"
          + " printf %s \"$0\" >/dev/tty; IFS= read -r line; printf %s \"$line\"";

  private final String askpass;
  private final String askpassUse;
  private final boolean hasDisplay;

  Prompt(Map<String, String> environment) {
    askpass = environment.getOrDefault("SSH_ASKPASS", "");
    askpassUse = environment.getOrDefault("SSH_ASKPASS_REQUIRE", "");
    hasDisplay = environment.containsKey("DISPLAY") || environment.containsKey("WAYLAND_DISPLAY");
  }

  boolean isPossible() {
    return usesAskpass() || hasTerminal() || System.console() != null;
  }

  /** The answer, which is empty if the user gave none. */
  String ask(String question) throws IOException {
    if (usesAskpass()) {
      return firstLine(new ProcessBuilder(askpass, question));
    }
    if (hasTerminal()) {
      return firstLine(
          new ProcessBuilder("/bin/sh", "-c", READ_UNECHOED, question).redirectInput(TERMINAL));
    }
    Console console = System.console();
    char[] typed = console == null ? null : console.readPassword("%s", question);
    return typed == null ? "" : new String(typed);
  }

  private boolean usesAskpass() {
    return !askpass.isEmpty()
        && switch (askpassUse) {
          case "force" -> true;
          case "never" -> false;
          case "prefer" -> hasDisplay;
          default -> hasDisplay && !hasTerminal();
        };
  }

  private static boolean hasTerminal() {
    try {
      new FileInputStream(TERMINAL).close();
      return true;
    } catch (IOException none) {
      return false;
    }
  }

  private static String firstLine(ProcessBuilder command) throws IOException {
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try {
      String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
      return process.waitFor() == 0 ? printed.lines().findFirst().orElse("") : "";
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
