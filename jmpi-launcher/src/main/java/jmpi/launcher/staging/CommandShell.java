package jmpi.launcher.staging;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;

/** Reaches hosts by a command that passes on standard input and output, as ssh and srun do. */
public final class CommandShell implements RemoteShell {
  private static final String HOST = "{host}";
  private static final Pattern WORD = Pattern.compile("(?:[^\\s'\"]++|'[^']*+'|\"[^\"]*+\")++");
  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

  private final Function<Host, ProcessBuilder> command;

  /** The function gives the whole command that runs {@link #PROGRAM} on a host. */
  public CommandShell(Function<Host, ProcessBuilder> command) {
    this.command = command;
  }

  /** The words of a command that the user gave: quotes may group them, and nothing is expanded. */
  public static List<String> words(String option, String text) {
    if (text.isBlank() || !WORD.matcher(text).replaceAll("").isBlank()) {
      throw LaunchException.usage(option + " is empty or has an unclosed quote: " + text);
    }
    List<String> words = new ArrayList<>();
    Matcher word = WORD.matcher(text);
    while (word.find()) {
      words.add(QUOTED.matcher(word.group()).replaceAll("$1$2"));
    }
    return words;
  }

  /** A command that takes ssh's arguments, or has a place for the host marked in it. */
  public static CommandShell ofWords(List<String> start) {
    return new CommandShell(host -> command(start, host));
  }

  /** The whole command that {@link #ofWords} runs for a host. */
  public static ProcessBuilder command(List<String> start, Host host) {
    List<String> words = new ArrayList<>(start);
    String login = (host.user() == null ? "" : host.user() + "@") + host.name();
    if (words.stream().anyMatch(word -> word.contains(HOST))) {
      words.replaceAll(word -> word.replace(HOST, login));
    } else {
      if (host.port() != 0) {
        words.addAll(List.of("-p", Integer.toString(host.port())));
      }
      words.add(login);
    }
    words.add(PROGRAM);
    return new ProcessBuilder(words);
  }

  @Override
  public Process open(Host host) {
    ProcessBuilder builder = command.apply(host);
    try {
      return builder.start();
    } catch (IOException e) {
      throw LaunchException.failure(
          "%s: cannot run %s to reach it; check that this command is on the PATH and executable"
              .formatted(host.name(), builder.command().getFirst()));
    }
  }
}
