package jmpi.internal.bench.launch;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import jmpi.internal.text.CommandException;

/**
 * The user's kubectl, which knows their clusters and their ways of logging in.
 *
 * @param options for every call, such as the namespace
 */
record Kubectl(List<String> options) {
  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final Duration HASTE = Duration.ofSeconds(20);

  /** The lines that it prints, or an exception with what it said. */
  List<String> call(String... words) {
    List<String> lines = new ArrayList<>();
    Invocation.Outcome outcome = new Invocation(command(words), LIMIT).run(lines::add, _ -> {});
    if (!outcome.succeeded()) {
      throw CommandException.failed("kubectl %s failed: %s", words[0], outcome.failure());
    }
    return lines;
  }

  JsonObject get(String what) {
    return JsonParser.parseString(String.join("\n", call("get", what, "--output=json")))
        .getAsJsonObject();
  }

  /** Whether a short call succeeded. Unlike {@link #call} it works while this JVM is stopping. */
  boolean attempt(String... words) {
    ProcessBuilder builder = new ProcessBuilder(command(words));
    try {
      Process kubectl = builder.redirectErrorStream(true).redirectOutput(Redirect.DISCARD).start();
      try {
        kubectl.getOutputStream().close();
        return kubectl.waitFor(HASTE) && kubectl.exitValue() == 0;
      } finally {
        kubectl.destroy();
      }
    } catch (IOException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private List<String> command(String... words) {
    List<String> command = new ArrayList<>(List.of("kubectl"));
    command.addAll(options);
    command.addAll(List.of(words));
    return command;
  }
}
