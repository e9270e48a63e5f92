package mpi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A send or receive under way. Once seen complete it is null, and waiting for it does nothing. */
public class Request {
  /** A request of the library, with what remains to be done once it is complete. */
  record Transfer(jmpi.Request request, Function<jmpi.Status, Status> finish, boolean receives) {
    Status await() {
      return finish.apply(request.await());
    }
  }

  @Nullable Transfer transfer;

  Request(@Nullable Transfer transfer) {
    this.transfer = transfer;
  }

  /** Waits for the operation. */
  public Status Wait() throws MPIException {
    Transfer running = transfer;
    transfer = null;
    return running == null ? Status.empty() : MPIException.get(running::await);
  }

  /** The status if the operation is complete, else null. */
  public @Nullable Status Test() throws MPIException {
    return isComplete() ? Wait() : null;
  }

  /** Whether no operation is under way. */
  public boolean Is_null() throws MPIException {
    return transfer == null;
  }

  /** Withdraws the operation if it has not been matched. Wait for it all the same. */
  public void Cancel() throws MPIException {
    if (transfer != null) {
      MPIException.run(transfer.request::cancel);
    }
  }

  /** Forgets the operation, which goes on. */
  public void Free() throws MPIException {
    if (transfer != null) {
      MPIException.run(transfer.request::free);
      if (transfer.receives) {
        // A message lands in a copy, so somebody must still write the array once it is there.
        var _ = MPIException.get(transfer.request::toFuture).thenApply(transfer.finish);
      }
    }
    transfer = null;
  }

  /** Does nothing; MPJ Express's name for freeing. */
  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  /** Waits for all. A null in the array gives a null status. */
  public static @Nullable Status[] Waitall(@Nullable Request[] requests) throws MPIException {
    @Nullable Status[] statuses = new Status[requests.length];
    for (int i = 0; i < requests.length; i++) {
      Request request = requests[i];
      statuses[i] = request == null ? null : request.finishAs(i);
    }
    return statuses;
  }

  /** All statuses if all operations are complete, else null. */
  public static @Nullable Status @Nullable [] Testall(@Nullable Request[] requests)
      throws MPIException {
    for (Request request : requests) {
      if (request != null && !request.isComplete()) {
        return null;
      }
    }
    return Waitall(requests);
  }

  /** Waits for one. Its status has its index, which is {@code MPI.UNDEFINED} if all are null. */
  public static Status Waitany(@Nullable Request[] requests) throws MPIException {
    awaitOne(requests);
    Status status = Testany(requests);
    return status != null ? status : MPI.REQUEST_NULL.finishAs(MPI.UNDEFINED);
  }

  /** The status of one complete operation, with its index, or null. */
  public static @Nullable Status Testany(@Nullable Request[] requests) throws MPIException {
    Status[] found = finishComplete(requests, 1);
    return found.length == 0 ? null : found[0];
  }

  /** Waits for one, and gives the statuses of all that are complete, with their indices. */
  public static Status[] Waitsome(@Nullable Request[] requests) throws MPIException {
    awaitOne(requests);
    return Testsome(requests);
  }

  /** The statuses of all complete operations, with their indices. */
  public static Status[] Testsome(@Nullable Request[] requests) throws MPIException {
    return finishComplete(requests, requests.length);
  }

  private boolean isComplete() {
    return transfer == null || MPIException.get(transfer.request::test);
  }

  private Status finishAs(int index) {
    Status status = Wait();
    status.index = index;
    return status;
  }

  private static Status[] finishComplete(@Nullable Request[] requests, int limit) {
    List<Status> statuses = new ArrayList<>();
    for (int i = 0; i < requests.length && statuses.size() < limit; i++) {
      Request request = requests[i];
      if (request != null && !request.Is_null() && request.isComplete()) {
        statuses.add(request.finishAs(i));
      }
    }
    return statuses.toArray(new Status[0]);
  }

  private static void awaitOne(@Nullable Request[] requests) {
    List<jmpi.Request> running = new ArrayList<>();
    for (Request request : requests) {
      if (request != null && request.transfer != null) {
        running.add(request.transfer.request);
      }
    }
    if (running.stream().allMatch(jmpi.Request::isActive)) {
      MPIException.run(() -> jmpi.Request.awaitAny(running.toArray(new jmpi.Request[0])));
    }
  }
}
