package jmpi;

import java.util.List;
import java.util.Map;

/**
 * Ranks for {@link Communicator#spawn} to start with one command.
 *
 * @param command a program and its arguments, as {@code jmpirun} takes them
 * @param hints {@code host} names the host to start them on, and {@code wdir} their working folder
 */
public record Launch(int ranks, List<String> command, Map<String, String> hints) {
  /** Copies the command and the hints. */
  public Launch {
    command = List.copyOf(command);
    hints = Map.copyOf(hints);
  }

  /** Ranks that start wherever the job has room. */
  public static Launch of(int ranks, String... command) {
    return new Launch(ranks, List.of(command), Map.of());
  }
}
