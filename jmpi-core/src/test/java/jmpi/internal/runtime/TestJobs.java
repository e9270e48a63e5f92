package jmpi.internal.runtime;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jmpi.internal.bootstrap.Job;

/** Jobs whose ranks do not run, for the tests of a transport. */
public final class TestJobs {
  private TestJobs() {}

  /** Each rank's view of a new job on one host. */
  public static List<Job> ranks(int size, Map<String, String> settings) {
    InProcessJob job = new InProcessJob(new int[size], settings, false);
    return IntStream.range(0, size).<Job>mapToObj(job::rank).toList();
  }
}
