package jmpi.internal.diagnosis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.internal.bootstrap.Leftover;
import jmpi.internal.collective.CollectiveSignature;
import jmpi.internal.kernel.EngineState;
import jmpi.internal.kernel.EngineState.Transfer;
import jmpi.internal.kernel.EngineState.Unmatched;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.messaging.Scope;
import org.jspecify.annotations.Nullable;

/** Finds the messages that a rank still holds at the job's end. */
public final class Leftovers implements Function<EngineState, List<Leftover>> {
  private static final int MOST_LINES = 20;

  private final Endpoint endpoint;
  private final Map<Long, Scope> scopes = new HashMap<>();

  private Leftovers(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Every job comes here, so one that leaves nothing links no lambda. */
  public static List<Leftover> of(Endpoint endpoint) {
    // This reads what has arrived.
    endpoint.engine().isDrained();
    return endpoint.engine().inspect(new Leftovers(endpoint));
  }

  @Override
  public List<Leftover> apply(EngineState state) {
    List<Leftover> found = new ArrayList<>();
    if (endpoint.unheardRefusal != null) {
      found.add(new Leftover(true, endpoint.unheardRefusal + ", in a request that was freed"));
    }
    if (!state.hasUnmatched()) {
      return found;
    }
    endpoint.scopes().forEach(scope -> scopes.put(scope.context, scope));
    List<Unmatched> left = state.unmatched().filter(this::wasDue).toList();
    // After a collective has failed or been abandoned, its messages are no news.
    if (!endpoint.hasFailedCollective && endpoint.closedRanks().watchers().backgroundRuns == 0) {
      left.stream()
          .filter(message -> laneOf(message) == Scope.COLLECTIVE_LANE)
          .findFirst()
          .ifPresent(message -> found.add(new Leftover(true, describeCollective(message))));
    }
    // The check names these with their lines.
    if (endpoint.job().setting(CheckReport.SETTING).isEmpty()) {
      describeUsers(left).forEach(line -> found.add(new Leftover(false, line)));
    }
    return found;
  }

  /** A revocation or a loss leaves messages behind as a matter of course. */
  private boolean wasDue(Unmatched message) {
    Scope scope = scopeOf(message.transfer());
    return message.transfer().context() >= 0
        && !(scope != null ? scope.isDamaged() : endpoint.recovery().hasSeenDamage());
  }

  private String describeCollective(Unmatched message) {
    Transfer transfer = message.transfer();
    Scope scope = scopeOf(transfer);
    OptionalInt own = scope == null ? OptionalInt.empty() : scope.log.signatureOf(transfer.tag());
    String ownSide;
    if (own.isPresent()) {
      ownSide = CollectiveSignature.describe(own.getAsInt()) + ", which takes no message from it";
    } else if (scope != null && scope.log.endsBefore(transfer.tag())) {
      ownSide = "never made that call";
    } else {
      ownSide = "never took its message; --check shows both calls";
    }
    return "the ranks' collectives differ on %s: %s called %s, and %s %s"
        .formatted(
            titleOf(transfer),
            endpoint.directory().describe(transfer.peer()),
            CollectiveSignature.describe(message.signature()),
            self(),
            ownSide);
  }

  private List<String> describeUsers(List<Unmatched> left) {
    Map<Transfer, List<Unmatched>> alike = new LinkedHashMap<>();
    for (Unmatched message : left) {
      if (laneOf(message) == 0) {
        alike.computeIfAbsent(message.transfer(), _ -> new ArrayList<>()).add(message);
      }
    }
    List<String> lines = new ArrayList<>();
    alike.values().stream().limit(MOST_LINES).forEach(messages -> lines.add(describe(messages)));
    int more = alike.values().stream().skip(MOST_LINES).mapToInt(List::size).sum();
    if (more > 0) {
      lines.add("warning: %s never received %d more".formatted(self(), more));
    }
    return lines;
  }

  private String describe(List<Unmatched> alike) {
    Transfer transfer = alike.getFirst().transfer();
    return "warning: %s never received %s from %s with tag %d on %s (%d bytes)"
        .formatted(
            self(),
            alike.size() == 1 ? "a message" : alike.size() + " messages",
            endpoint.directory().describe(transfer.peer()),
            transfer.tag(),
            titleOf(transfer),
            alike.stream().mapToLong(Unmatched::bytes).sum());
  }

  private String self() {
    return endpoint.directory().describe(endpoint.job().rank());
  }

  private String titleOf(Transfer transfer) {
    Scope scope = scopeOf(transfer);
    return scope == null ? "a communicator that is gone" : scope.title();
  }

  private @Nullable Scope scopeOf(Transfer transfer) {
    return scopes.get(Scope.firstContextOf(transfer.context()));
  }

  private static long laneOf(Unmatched message) {
    long context = message.transfer().context();
    return context - Scope.firstContextOf(context);
  }
}
