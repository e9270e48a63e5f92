package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jmpi.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * An operation under way. Once seen complete it is null, or inactive if it is persistent. Calls on
 * arrays pass over such requests, and over nulls.
 */
public class Request implements Freeable {
  final Guarded owner;

  /** The operation, until a wait or a test has reported it. */
  jmpi.@Nullable Request running;

  Request(jmpi.@Nullable Request running, Guarded owner) {
    this.running = running;
    this.owner = owner;
  }

  /** Forgets the operation, which goes on. */
  @Override
  public void free() throws MPIException {
    // One that was cancelled is complete, and so needs nothing more of its buffer.
    if (Library.isRunning() && !isComplete() && running != null) {
      owner.run(running::free);
    }
    running = null;
  }

  /** Withdraws the operation if it has not been matched. Wait for it all the same. */
  public final void cancel() throws MPIException {
    if (running != null) {
      owner.run(running::cancel);
    }
  }

  public boolean isNull() {
    return running == null;
  }

  public final void waitFor() throws MPIException {
    var _ = finish();
  }

  public final Status waitStatus() throws MPIException {
    jmpi.Status status = finish();
    return status == null ? new Status(0) : new Status(status);
  }

  /** Whether the operation is complete. */
  public final boolean test() throws MPIException {
    return testStatus() != null;
  }

  /** The status if the operation is complete, else null. */
  public final @Nullable Status testStatus() throws MPIException {
    return isComplete() ? waitStatus() : null;
  }

  /** As {@link #testStatus}, but the request stays as it is. */
  public final @Nullable Status getStatus() throws MPIException {
    jmpi.Request kept = running;
    Status status = testStatus();
    running = kept;
    return status;
  }

  @SuppressWarnings("ReferenceEquality") // There are two handlers.
  public static void waitAll(@Nullable Request[] requests) throws MPIException {
    // The library waits for many under one lock, but an error must reach its own handler.
    Guarded owner = null;
    jmpi.Request[] active = new jmpi.Request[requests.length];
    int count = 0;
    for (Request request : requests) {
      if (request != null && request.running != null) {
        if (owner != null && owner.handler != request.owner.handler) {
          waitAllStatus(requests);
          return;
        }
        owner = request.owner;
        active[count++] = request.running;
      }
    }
    if (owner != null) {
      awaitTogether(
          count == active.length ? active : Arrays.copyOf(active, count), requests, owner);
    }
  }

  public static Status[] waitAllStatus(@Nullable Request[] requests) throws MPIException {
    Status[] statuses = new Status[requests.length];
    for (int i = 0; i < requests.length; i++) {
      Request request = requests[i];
      statuses[i] = (request == null ? new Status(0) : request.waitStatus()).at(i);
    }
    return statuses;
  }

  /** Whether all are complete. If not, none changes. */
  public static boolean testAll(@Nullable Request[] requests) throws MPIException {
    return testAllStatus(requests) != null;
  }

  /** All statuses if all are complete, else null. */
  public static Status @Nullable [] testAllStatus(@Nullable Request[] requests)
      throws MPIException {
    for (Request request : requests) {
      if (request != null && !request.isComplete()) {
        return null;
      }
    }
    return waitAllStatus(requests);
  }

  /** Waits for one and gives its index, or {@code MPI.UNDEFINED} if none is active. */
  public static int waitAny(@Nullable Request[] requests) throws MPIException {
    return waitAnyStatus(requests).getIndex();
  }

  /** Waits for one; the status has the index. */
  public static Status waitAnyStatus(@Nullable Request[] requests) throws MPIException {
    awaitOne(requests);
    Status[] found = finishComplete(requests, 1);
    return found == null ? new Status(0).at(MPI.UNDEFINED) : found[0];
  }

  /** The index of one that is complete, or {@code MPI.UNDEFINED}. */
  public static int testAny(@Nullable Request[] requests) throws MPIException {
    Status status = testAnyStatus(requests);
    return status == null ? MPI.UNDEFINED : status.getIndex();
  }

  /** The status of one that is complete; null if some are active and none is complete. */
  public static @Nullable Status testAnyStatus(@Nullable Request[] requests) throws MPIException {
    Status[] found = finishComplete(requests, 1);
    if (found == null) {
      return new Status(0).at(MPI.UNDEFINED);
    }
    return found.length == 0 ? null : found[0];
  }

  /** Waits for one, and gives the indices of all that are complete; null if none is active. */
  public static int @Nullable [] waitSome(@Nullable Request[] requests) throws MPIException {
    return indices(waitSomeStatus(requests));
  }

  /** As {@link #waitSome}, with statuses. */
  public static Status @Nullable [] waitSomeStatus(@Nullable Request[] requests)
      throws MPIException {
    awaitOne(requests);
    return testSomeStatus(requests);
  }

  /** The indices of all that are complete; null if none is active. */
  public static int @Nullable [] testSome(@Nullable Request[] requests) throws MPIException {
    return indices(testSomeStatus(requests));
  }

  /** As {@link #testSome}, with statuses. */
  public static Status @Nullable [] testSomeStatus(@Nullable Request[] requests)
      throws MPIException {
    return finishComplete(requests, requests.length);
  }

  private jmpi.@Nullable Status finish() throws MPIException {
    jmpi.Request request = running;
    if (request == null) {
      return null;
    }
    running = null;
    try {
      return request.await();
    } catch (MpiException e) {
      throw owner.failed(e);
    }
  }

  private boolean isComplete() throws MPIException {
    try {
      return running == null || running.test();
    } catch (MpiException e) {
      throw owner.failed(e);
    }
  }

  /** Finishes up to {@code limit} that are complete, or gives null if none is active. */
  private static Status @Nullable [] finishComplete(@Nullable Request[] requests, int limit)
      throws MPIException {
    List<Status> statuses = new ArrayList<>();
    boolean anyActive = false;
    for (int i = 0; i < requests.length && statuses.size() < limit; i++) {
      Request request = requests[i];
      if (request != null && request.running != null) {
        anyActive = true;
        if (request.isComplete()) {
          statuses.add(request.waitStatus().at(i));
        }
      }
    }
    return anyActive ? statuses.toArray(new Status[0]) : null;
  }

  private static void awaitTogether(
      jmpi.Request[] active, @Nullable Request[] requests, Guarded owner) throws MPIException {
    try {
      jmpi.Request.awaitAll(active);
    } catch (MpiException e) {
      throw owner.failed(e);
    } finally {
      for (Request request : requests) {
        if (request != null) {
          request.running = null;
        }
      }
    }
  }

  /** Returns once a request is complete, or none is active. */
  private static void awaitOne(@Nullable Request[] requests) throws MPIException {
    List<jmpi.Request> active = new ArrayList<>();
    Guarded anOwner = MPI.COMM_WORLD;
    for (Request request : requests) {
      if (request != null && request.running != null) {
        if (!request.running.isActive()) {
          return;
        }
        active.add(request.running);
        anOwner = request.owner;
      }
    }
    anOwner.run(() -> jmpi.Request.awaitAny(active.toArray(new jmpi.Request[0])));
  }

  private static int @Nullable [] indices(Status @Nullable [] statuses) {
    return statuses == null ? null : Arrays.stream(statuses).mapToInt(Status::getIndex).toArray();
  }
}
