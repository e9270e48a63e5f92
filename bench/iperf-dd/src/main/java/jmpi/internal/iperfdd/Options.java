package jmpi.internal.iperfdd;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The arguments that jmpibench passes, each as {@code --name=value}.
 *
 * @param survey only describe the hosts
 * @param megabytes 0 leaves the disks out
 * @param seconds 0 leaves the network out
 */
record Options(
    boolean survey,
    int repetitions,
    Path folder,
    int megabytes,
    double seconds,
    int streams,
    boolean allPairs,
    String networkInterface) {

  static Options parse(String[] args) {
    Map<String, String> given = new HashMap<>();
    for (String arg : args) {
      String[] parts = arg.split("=", 2);
      given.put(parts[0], parts.length == 2 ? parts[1] : "true");
    }
    Options options =
        new Options(
            Boolean.parseBoolean(take(given, "--survey", "false")),
            Integer.parseInt(take(given, "--repetitions", "3")),
            Path.of(take(given, "--folder", ".")),
            Integer.parseInt(take(given, "--megabytes", "500")),
            Double.parseDouble(take(given, "--seconds", "5")),
            Integer.parseInt(take(given, "--streams", "1")),
            Boolean.parseBoolean(take(given, "--all-pairs", "false")),
            take(given, "--interface", ""));
    if (!given.isEmpty()) {
      throw new IllegalArgumentException(
          "unknown " + given.keySet() + "; 'jmpibench probe' is the way to run this program");
    }
    return options;
  }

  private static String take(Map<String, String> given, String name, String otherwise) {
    return Objects.requireNonNullElse(given.remove(name), otherwise);
  }
}
