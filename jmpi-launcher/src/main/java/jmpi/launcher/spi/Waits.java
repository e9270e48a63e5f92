package jmpi.launcher.spi;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Tells the user which hosts keep a start waiting, and for what. Any thread may call it. */
public final class Waits {
  private static final long FIRST_MILLIS = 3000;
  private static final long AGAIN_MILLIS = 30_000;
  private static final long CHECK_MILLIS = 500;
  private static final int NAMED_HOSTS = 4;

  private record Wait(String what, long dueNanos) {}

  private final Consumer<String> notice;
  private final Map<String, Wait> waits = new LinkedHashMap<>();
  private boolean watching;

  public Waits(Consumer<String> notice) {
    this.notice = notice;
  }

  /**
   * Notes what is now awaited of a host, in place of anything before.
   *
   * @param what continues "waiting for node1", as in "to answer"
   */
  public synchronized void begin(String host, String what) {
    waits.put(host, new Wait(what, after(FIRST_MILLIS)));
    if (!watching) {
      watching = true;
      Thread.ofPlatform().daemon().name("jmpi-waits").start(this::watch);
    }
  }

  public synchronized void end(String host) {
    waits.remove(host);
  }

  private void watch() {
    try {
      do {
        Thread.sleep(CHECK_MILLIS);
        overdue()
            .forEach((what, hosts) -> notice.accept("waiting for " + some(hosts) + " " + what));
      } while (goesOn());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean goesOn() {
    watching = !waits.isEmpty();
    return watching;
  }

  /** Once one host is overdue, all that wait for the same are named with it, in one line. */
  private synchronized Map<String, List<String>> overdue() {
    Map<String, List<String>> hosts = new LinkedHashMap<>();
    for (Wait wait : waits.values()) {
      if (System.nanoTime() - wait.dueNanos() >= 0) {
        hosts.put(wait.what(), new ArrayList<>());
      }
    }
    for (Map.Entry<String, Wait> entry : waits.entrySet()) {
      List<String> alike = hosts.get(entry.getValue().what());
      if (alike != null) {
        alike.add(entry.getKey());
        entry.setValue(new Wait(entry.getValue().what(), after(AGAIN_MILLIS)));
      }
    }
    return hosts;
  }

  private static String some(List<String> hosts) {
    return hosts.size() <= NAMED_HOSTS
        ? String.join(", ", hosts)
        : "%s and %d more"
            .formatted(
                String.join(", ", hosts.subList(0, NAMED_HOSTS)), hosts.size() - NAMED_HOSTS);
  }

  private static long after(long millis) {
    return System.nanoTime() + Duration.ofMillis(millis).toNanos();
  }
}
