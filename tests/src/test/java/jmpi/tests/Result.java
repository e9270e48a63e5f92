package jmpi.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a command ended. */
public record Result(String command, int status, String out, String err) {
  /** Fails the test, with the output, unless the status is 0. */
  public Result succeeded() {
    return exitedWith(0);
  }

  /** Fails the test, with the output, unless this is the status. */
  public Result exitedWith(int expected) {
    assertThat(status)
        .as("the status of %s%n%s%s", command, tail(out), tail(err))
        .isEqualTo(expected);
    return this;
  }

  private static String tail(String text) {
    return text.substring(Math.max(0, text.length() - 8000));
  }

  /** The lines of standard output. */
  public List<String> lines() {
    return out.lines().toList();
  }

  /** The lines of standard error with which jmpirun's own messages begin. */
  public List<String> messages() {
    return err.lines().filter(line -> line.startsWith("jmpirun: ")).toList();
  }
}
