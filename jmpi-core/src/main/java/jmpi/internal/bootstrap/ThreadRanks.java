package jmpi.internal.bootstrap;

import java.io.File;
import java.lang.ref.Reference;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The main class of a JVM that runs a host's ranks as threads. */
public final class ThreadRanks {
  /** The system property that marks such a JVM. */
  static final String PROPERTY = "jmpi.internal.threadRanks";

  /** An argument that stands for the number of the rank that gets it. */
  public static final String RANK_ARGUMENT = "@jmpi-rank@";

  private ThreadRanks() {}

  /**
   * Takes the ranks separated by commas, a class path, a main class and its arguments. Each rank
   * loads its own copy of the classes on that path. It is empty if ranks share the JVM's own.
   */
  public static void main(String[] words) throws MalformedURLException, InterruptedException {
    System.setProperty(PROPERTY, "true");
    // As in a rank with a JVM of its own. A checkpoint knows its program by this.
    System.setProperty(
        "sun.java.command", String.join(" ", List.of(words).subList(2, words.length)));
    URL[] classPath = urls(words[1]);
    if (classPath.length > 0) { // A rank that starts a JVM gives it this class path.
      String own = System.getProperty("java.class.path");
      System.setProperty("java.class.path", String.join(File.pathSeparator, own, words[1]));
    }
    Map<Class<?>, Object> shared = new HashMap<>();
    List<ThreadRank> ranks = new ArrayList<>();
    for (String rank : words[0].split(",", -1)) {
      ranks.add(new ThreadRank(LaunchedJob.connect(Integer.parseInt(rank), shared), classPath));
    }
    RankStreams.install();
    // Shared classes are not rewritten, so that they can come from the start-up cache.
    ExitStatus exits = classPath.length == 0 ? ExitStatus.confineToRanks() : null;
    for (ThreadRank rank : ranks) {
      rank.start(words[2], List.of(words).subList(3, words.length));
    }
    try {
      for (ThreadRank rank : ranks) {
        rank.awaitEnd();
      }
    } finally {
      Reference.reachabilityFence(exits);
    }
    System.exit(0);
  }

  static URL[] urls(String classPath) throws MalformedURLException {
    String[] entries =
        classPath.isEmpty() ? new String[0] : classPath.split(File.pathSeparator, -1);
    URL[] urls = new URL[entries.length];
    for (int i = 0; i < entries.length; i++) {
      urls[i] = new File(entries[i]).getAbsoluteFile().toURI().toURL();
    }
    return urls;
  }

  /** Whether these are the class loaders of two ranks that share this JVM. */
  public static boolean areOfDifferentRanks(
      @Nullable ClassLoader one, @Nullable ClassLoader other) {
    return one instanceof RankClassLoader && other instanceof RankClassLoader && !one.equals(other);
  }

  /** Stands in for {@code System.exit} in a rank's classes: ends that rank only. */
  public static void exit(int status) {
    ThreadRank.current().end(status);
    LaunchedJob.awaitEndOfJvm();
  }
}
