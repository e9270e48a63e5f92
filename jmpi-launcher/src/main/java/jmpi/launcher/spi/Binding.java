package jmpi.launcher.spi;

import java.util.List;
import java.util.Map;

/**
 * How one rank is tied to its host's hardware, worked out by the agent on that host.
 *
 * @param prefix words put before the rank's command, such as {@code taskset -c 0-3}
 * @param jvmOptions options for the rank's JVM
 * @param environment variables for the rank
 * @param report the line for {@code --report-bindings}, or empty for none
 */
public record Binding(
    List<String> prefix, List<String> jvmOptions, Map<String, String> environment, String report) {
  /** A rank that may run anywhere. */
  public static final Binding NONE = new Binding(List.of(), List.of(), Map.of(), "");
}
