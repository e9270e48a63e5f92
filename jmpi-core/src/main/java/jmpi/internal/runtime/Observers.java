package jmpi.internal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.check.Checker;
import jmpi.internal.observe.Observation;
import jmpi.internal.observe.Observer;
import jmpi.internal.profile.Profiler;
import jmpi.internal.profile.RankProfile;
import org.jspecify.annotations.Nullable;

/** Makes the observers that a job's settings ask for. */
final class Observers {
  private Observers() {}

  /** Null if there are none, and then none of their classes has been loaded. */
  static @Nullable Observation of(Job job) {
    List<Observer> observers = new ArrayList<>();
    Optional<String> spans = job.setting(RankProfile.SETTING);
    if (spans.isPresent()) {
      observers.add(Profiler.of(job, Integer.parseInt(spans.get())));
    }
    Optional<String> check = job.setting(CheckReport.SETTING);
    if (check.isPresent()) {
      observers.add(Checker.of(Boolean.parseBoolean(check.get())));
    }
    return observers.isEmpty() ? null : new Observation(observers);
  }
}
