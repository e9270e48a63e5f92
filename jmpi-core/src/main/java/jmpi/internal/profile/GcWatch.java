package jmpi.internal.profile;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;
import jmpi.internal.profile.RankProfile.Pauses;
import jmpi.internal.profile.RankProfile.Span;

/** The pauses of this JVM's collectors from now on. The JVM gives them in whole milliseconds. */
final class GcWatch implements NotificationListener {
  private final List<GarbageCollectorMXBean> collectors = new ArrayList<>();
  private final Timeline timeline;
  private long countBefore;
  private long millisBefore;
  private long longestMillis;

  /** When the collectors' clock was at 0. Notices come late, so the promptest tells it best. */
  private long origin = Long.MAX_VALUE;

  GcWatch(int timelineCapacity) {
    timeline = new Timeline(timelineCapacity);
  }

  void start() {
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      // ZGC and Shenandoah also list their cycles, which run beside the program.
      if (!collector.getName().endsWith("Cycles")
          && collector instanceof NotificationEmitter emitter) {
        collectors.add(collector);
        countBefore += collector.getCollectionCount();
        millisBefore += collector.getCollectionTime();
        emitter.addNotificationListener(this, null, null);
      }
    }
  }

  @Override
  public synchronized void handleNotification(Notification notice, Object unused) {
    long now = System.nanoTime();
    if (notice.getUserData() instanceof CompositeData data) {
      GcInfo pause = GarbageCollectionNotificationInfo.from(data).getGcInfo();
      origin = Math.min(origin, now - MILLISECONDS.toNanos(pause.getEndTime()));
      longestMillis = Math.max(longestMillis, pause.getDuration());
      long nanos = MILLISECONDS.toNanos(pause.getDuration());
      if (timeline.wants(nanos)) {
        timeline.add(
            new Span(
                RankProfile.PAUSE, "GC", 0, MILLISECONDS.toNanos(pause.getStartTime()), nanos, 0));
      }
    }
  }

  synchronized Pauses pauses() {
    long count = -countBefore;
    long millis = -millisBefore;
    for (GarbageCollectorMXBean collector : collectors) {
      count += collector.getCollectionCount();
      millis += collector.getCollectionTime();
    }
    // The notice of the last pause may still be on its way.
    long longest = count == 0 ? 0 : Math.clamp(longestMillis, millis / count, millis);
    return new Pauses(count, MILLISECONDS.toNanos(millis), MILLISECONDS.toNanos(longest));
  }

  synchronized List<Span> spans() {
    List<Span> spans = new ArrayList<>();
    for (Span span : timeline.spans()) {
      spans.add(new Span(span.name(), span.thread(), 0, origin + span.start(), span.nanos(), 0));
    }
    return spans;
  }

  void stop() {
    for (GarbageCollectorMXBean collector : collectors) {
      try {
        ((NotificationEmitter) collector).removeNotificationListener(this);
      } catch (ListenerNotFoundException ignored) {
        // It has been stopped before.
      }
    }
  }
}
