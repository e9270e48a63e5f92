package jmpi.queue.jobs;

import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** Processes that outlive the one that starts them. */
public final class Detached {
  private Detached() {}

  /** In a session of its own where the system has setsid, so that no terminal signals it. */
  public static ProcessBuilder command(List<String> words) {
    ProcessBuilder builder =
        new ProcessBuilder("/bin/sh", "-c", "exec $(command -pv setsid) \"$@\"", "sh");
    builder.command().addAll(words);
    return builder.redirectInput(new File("/dev/null"));
  }

  /** One of the commands of this copy of jmpi. */
  public static String tool(String name) {
    return Path.of(System.getProperty("jmpi.home"), "bin", name).toString();
  }
}
