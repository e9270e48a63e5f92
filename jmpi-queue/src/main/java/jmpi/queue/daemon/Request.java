package jmpi.queue.daemon;

import java.util.List;
import jmpi.queue.core.JobSpec;
import jmpi.queue.jobs.Launch;
import org.jspecify.annotations.Nullable;

/** What a command asks of the running queue. */
public record Request(
    Verb verb, List<Integer> jobs, @Nullable JobSpec spec, @Nullable Launch launch) {
  public enum Verb {
    SUBMIT,
    CANCEL,
    STOP,
    STOP_NOW,
    PAGE
  }

  /** What the command prints, or with a status other than 0, its complaint. */
  record Answer(int status, String text) {}

  public static Request of(Verb verb, List<Integer> jobs) {
    return new Request(verb, jobs, null, null);
  }
}
