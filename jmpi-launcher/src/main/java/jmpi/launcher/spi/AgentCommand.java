package jmpi.launcher.spi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a host needs in order to run its part of a job.
 *
 * @param home jmpi's folder on this machine; a host needs the jars under its {@code lib}
 * @param userFiles the jars, class folders and source files that ranks read, as absolute paths
 * @param verbatim those of them that are copied file by file: input files and linked images
 * @param folders the working folders of the ranks
 */
public record AgentCommand(
    Path home, List<Path> userFiles, List<Path> verbatim, List<Path> folders) {
  /** A system property with further JVM options, one a line, by which an agent records a cache. */
  public static final String OPTIONS_PROPERTY = "jmpi.internal.agentOptions";

  /** The arguments of an agent's JVM, but for those that only its host can know. */
  public static List<String> arguments() {
    // Both ends of the heap, since the user's variables may hold either for the ranks.
    List<String> words = new ArrayList<>(List.of("-Xms64m", "-Xmx256m"));
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    words.add("-XX:CompressedClassSpaceSize=32m"); // Not 1 GiB of a limited address space.
    words.add(
        "-XX:CompileThresholdScaling=10"); // What only its start calls is not worth compiling.
    words.addAll(System.getProperty(OPTIONS_PROPERTY, "").lines().toList());
    words.add("--enable-native-access=ALL-UNNAMED");
    words.add("jmpi.launcher.agent.AgentMain");
    return words;
  }
}
