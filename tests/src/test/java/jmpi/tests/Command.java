package jmpi.tests;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A command that has yet to be run. */
public final class Command {
  private final ProcessBuilder builder;
  private String input = "";
  private Duration limit = Duration.ofSeconds(100);

  Command(List<String> words) {
    builder = new ProcessBuilder(words);
    builder.environment().put("JMPI_JAVA", Product.java().toString());
  }

  /** Runs it in this folder. */
  public Command in(Path folder) {
    builder.directory(folder.toFile());
    return this;
  }

  /** Sets a variable, or with null removes it. */
  public Command env(String name, Object value) {
    builder.environment().compute(name, (_, _) -> value == null ? null : value.toString());
    return this;
  }

  /** Puts words before it, such as {@code ip netns exec NAME}. */
  public Command under(String... words) {
    builder.command().addAll(0, List.of(words));
    return this;
  }

  /** Gives it this standard input, rather than none. */
  public Command input(String text) {
    input = text;
    return this;
  }

  /** Fails the test if a wait for it takes longer than this, rather than 100 s. */
  public Command within(Duration time) {
    limit = time;
    return this;
  }

  /** Runs it to its end. */
  public Result run() {
    try (Running running = start()) {
      running.endInput(input);
      return running.await();
    }
  }

  /** Starts it, with its standard input open. */
  public Running start() {
    try {
      return new Running(builder.start(), String.join(" ", builder.command()), limit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
