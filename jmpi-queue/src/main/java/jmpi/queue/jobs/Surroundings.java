package jmpi.queue.jobs;

import jmpi.launcher.hostfile.HostEntry;
import jmpi.queue.core.Event;

/** What the threads that look after jobs and hosts need of the queue. Any thread may call it. */
public interface Surroundings {
  /** Passes an event to the scheduler, without waiting. */
  void tell(Event event);

  void log(String line);

  /** The user and port by which a host is reached. */
  HostEntry login(String host);
}
