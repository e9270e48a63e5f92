package jmpi.internal.deadlock;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.bootstrap.Snapshot.Activity;
import jmpi.internal.bootstrap.Snapshot.Transfer;
import jmpi.internal.bootstrap.Snapshot.Wait;

/** Puts one rank's calls and messages into words. */
final class Wording {
  private static final int MOST_TRANSFERS = 3;
  private static final Pattern PLAIN_CALL = Pattern.compile("(?i)[sbr]?send|receive|recv");

  private final int rank;
  private final boolean relative;

  /** With {@code relative}, peers are named by their distance, which a ring's ranks all share. */
  Wording(int rank, boolean relative) {
    this.rank = rank;
    this.relative = relative;
  }

  /** Such as "receive from rank 1 with tag 7 on world, at Ring.main(Ring.java:12)". */
  String of(Wait wait) {
    String call = wait.activity().call();
    List<Transfer> transfers = wait.transfers();
    List<String> details =
        transfers.stream().map(transfer -> detail(call, transfer)).distinct().toList();
    String shown = details.stream().limit(MOST_TRANSFERS).collect(Collectors.joining(" or"));
    int more = details.size() - MOST_TRANSFERS;
    return call
        + shown
        + (more > 0 ? " or " + more + " more" : "")
        + ", at "
        + wait.activity().place();
  }

  /** Such as "from rank 1 with tag 7 on world". */
  String envelope(Transfer transfer) {
    return (transfer.outgoing() ? "to " : "from ")
        + peer(transfer)
        + (transfer.tag() == Snapshot.ANY ? " with any tag" : " with tag " + transfer.tag())
        + " on "
        + transfer.communicator();
  }

  static String of(Activity thread, boolean named) {
    String name = named ? "thread \"" + thread.thread() + "\": " : "";
    if (!thread.inProgram()) {
      return name + (thread.isActive() ? "alive" : "idle");
    }
    String doing = thread.isActive() ? "running" : "waits for another thread";
    return name
        + (thread.call().isEmpty() ? doing : "in " + thread.call())
        + ", at "
        + thread.place();
  }

  private String detail(String call, Transfer transfer) {
    String on = transfer.communicator().isEmpty() ? "" : " on " + transfer.communicator();
    boolean ofRequest = call.matches("(?i)a?wait.*|join");
    return switch (transfer.use()) {
      case COLLECTIVE -> (ofRequest ? " for a collective" : "") + on;
      case SERVICE ->
          on + (transfer.peer() == Snapshot.ANY ? "" : " (waiting for " + peer(transfer) + ")");
      case MESSAGE -> {
        String what = transfer.outgoing() ? " for a send " : " for a message ";
        yield (PLAIN_CALL.matcher(call).matches() ? " " : what) + envelope(transfer);
      }
    };
  }

  private String peer(Transfer transfer) {
    if (transfer.peer() == Snapshot.ANY) {
      return "any rank";
    }
    if (relative) {
      int distance = transfer.peer() - rank;
      return distance == 0
          ? "itself"
          : "its rank " + (distance < 0 ? "- " : "+ ") + Math.abs(distance);
    }
    return transfer.member() == transfer.peer()
        ? "rank " + transfer.peer()
        : "rank " + transfer.member() + " (world rank " + transfer.peer() + ")";
  }
}
