package jmpi.launcher.spi;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * How one rank is tied to its host's hardware, worked out by the agent on that host.
 *
 * @param starter starts the rank's process, on its CPUs and memory
 * @param memoryMebibytes its part of the NUMA nodes that it is bound to, or Long.MAX_VALUE
 * @param jvmOptions options for the rank's JVM
 * @param environment variables for the rank
 * @param report the line for {@code --report-bindings}, or empty for none
 */
public record Binding(
    Starter starter,
    long memoryMebibytes,
    List<String> jvmOptions,
    Map<String, String> environment,
    String report) {
  /** A rank that may run anywhere. */
  public static final Binding NONE =
      new Binding(ProcessBuilder::start, Long.MAX_VALUE, List.of(), Map.of(), "");

  /** Stands in for {@link ProcessBuilder#start}. */
  public interface Starter {
    /** Starts the process. */
    Process start(ProcessBuilder builder) throws IOException;
  }
}
