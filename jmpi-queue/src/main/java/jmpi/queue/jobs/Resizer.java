package jmpi.queue.jobs;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import jmpi.internal.text.IoErrors;
import jmpi.queue.core.Event;

/**
 * Carries out the resizes of one run. jmpirun starts ranks only on the slots in the job's hostfile,
 * so that file is widened before a job grows, and narrowed before a slot is reported free.
 */
final class Resizer {
  private static final long FIRST_POLL_MILLIS = 20;
  private static final long MOST_POLL_MILLIS = 2000;

  private record Request(int size, Map<String, Integer> slots) {}

  private final int id;
  private final JobFolder folder;
  private final JobControl control;
  private final Surroundings queue;
  private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();

  Resizer(int id, JobFolder folder, Surroundings queue) {
    this.id = id;
    this.folder = folder;
    this.queue = queue;
    control = new JobControl(folder);
  }

  void request(int size, Map<String, Integer> slots) {
    requests.add(new Request(size, slots));
  }

  /** Goes on until it is interrupted. */
  void serve() throws InterruptedException {
    // A request can be there already only if an earlier queue had made it.
    for (int polls = 0; requests.isEmpty() && !announce(control.status()); polls++) {
      pause(polls);
    }
    while (true) {
      Request request = requests.take();
      if (allow(request.slots)) {
        Optional<String> refusal = control.resize(request.size);
        if (refusal.isPresent() && !Thread.currentThread().isInterrupted()) {
          queue.log("job " + id + " cannot take " + request.size + " ranks: " + refusal.get());
        }
      }
      queue.tell(new Event.Settled(id, settle()));
    }
  }

  /** Tells the queue if the job is malleable, and says whether it is. */
  private boolean announce(Optional<JobControl.Status> status) {
    OptionalInt max = status.map(JobControl.Status::max).orElse(OptionalInt.empty());
    max.ifPresent(most -> queue.tell(new Event.Malleable(id, most)));
    return max.isPresent();
  }

  /** Gives the job's ranks by host, once it has only those and can start no others. */
  private Map<String, Integer> settle() throws InterruptedException {
    for (int polls = 0; ; pause(polls++)) {
      Optional<JobControl.Status> status = control.status().filter(JobControl.Status::isSteady);
      if (status.isPresent() && allow(status.get().hosts())) {
        // This withdraws any resize that has read the old hostfile, such as the program's own.
        control.resize(status.get().ranks());
        if (control.status().equals(status)) {
          announce(status);
          return status.get().hosts();
        }
      }
    }
  }

  private boolean allow(Map<String, Integer> slots) {
    try {
      folder.allow(slots, queue::login);
      return true;
    } catch (IOException e) {
      if (!Thread.currentThread().isInterrupted()) {
        queue.log("cannot write " + folder.hostfile() + ": " + IoErrors.reason(e));
      }
      return false;
    }
  }

  /** The longer a wait has lasted, the less a late answer matters. */
  private static void pause(int polls) throws InterruptedException {
    Thread.sleep((long) Math.min(FIRST_POLL_MILLIS * Math.pow(1.05, polls), MOST_POLL_MILLIS));
  }
}
