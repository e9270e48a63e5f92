package jmpi.internal.check;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import jmpi.Data;
import jmpi.Message;
import jmpi.Status;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.internal.datatype.TypeSignature;
import jmpi.internal.kernel.Envelope;
import jmpi.internal.kernel.Operation;
import jmpi.internal.kernel.Probe;
import jmpi.internal.messaging.OperationRequest;
import jmpi.internal.messaging.Scope;
import jmpi.internal.messaging.ScopedReceive;
import jmpi.internal.observe.UserCall;
import org.jspecify.annotations.Nullable;

/**
 * Finds the note of each message that this rank receives, compares their types, and sends the
 * receipt. Notes with one source and tag come in their messages' order, and receives take those
 * messages in the order posted, so each receive must ask for its note in that order too.
 */
final class Receives {
  /** A receive or a claim. */
  static final class Wanted {
    private Transfer transfer;
    private Site site;

    /** The engine's operation, if it was started as a request. */
    private @Nullable ScopedReceive operation;

    private boolean paired;
    private boolean onlyClaimed;
    private boolean answered;

    /** What is left to do once a claimed message has its receive. */
    private @Nullable Runnable postponed;

    private Wanted(Transfer transfer, Site site) {
      this.transfer = transfer;
      this.site = site;
    }
  }

  /** The numbers of the messages received from one peer. */
  private static final class Tally {
    private final Set<Integer> missing = new HashSet<>();
    private int highest;

    /** Notes that have been asked for. One that lacked credit comes after its message. */
    private int notesDue;

    /** While a note is due, any of the peer's messages may be the one that it stands for. */
    CheckReport.Received report(int peer) {
      return notesDue > 0
          ? new CheckReport.Received(peer, Integer.MAX_VALUE, List.of())
          : new CheckReport.Received(peer, highest, List.copyOf(missing));
    }

    void add(int serial) {
      missing.remove(serial);
      for (; highest < serial - 1; highest++) {
        missing.add(highest + 1);
      }
      highest = Math.max(highest, serial);
    }
  }

  private final Findings findings;
  private final Map<Integer, Tally> tallies = new HashMap<>();
  private final Map<Message, Wanted> claims = new HashMap<>();

  /** The requests that have not asked for their notes yet, in the order posted. */
  private final Set<Wanted> unpaired = new LinkedHashSet<>();

  Receives(Findings findings) {
    this.findings = findings;
  }

  /**
   * A blocking receive that can take only one message confirms it at once, as it cannot fail to.
   */
  Wanted begin(UserCall call, Site site) {
    Wanted wanted = new Wanted(Transfer.ofReceive(call), site);
    Transfer transfer = wanted.transfer;
    if (call.form == UserCall.Form.BLOCKING
        && call.kind != UserCall.Kind.CLAIM
        && transfer.isExact()
        && !hasRival(transfer)) {
      pair(wanted, transfer.rank(), transfer.tag());
    }
    return wanted;
  }

  void end(UserCall call, Wanted wanted) {
    Object result = call.result instanceof Optional<?> found ? found.orElse(null) : call.result;
    if (result instanceof Status status) {
      matched(wanted, status.source(), status.tag());
    } else if (result instanceof Message message) {
      wanted.onlyClaimed = true;
      claims.put(message, wanted);
      matched(wanted, message.status().source(), message.status().tag());
    } else if (result instanceof OperationRequest request) {
      follow(wanted, request.operation);
    } else if (!call.returned && call.form == UserCall.Form.BLOCKING) {
      truncated(wanted);
    }
    if (wanted.paired && !wanted.answered) {
      wanted.site.keep();
    }
  }

  /** Gives a claimed message the type and the line of its receive. */
  void receiveClaimed(UserCall call, Site site) {
    Wanted wanted = claims.remove(call.subject);
    if (wanted != null) {
      wanted.transfer = Transfer.ofReceive(call);
      wanted.site = site.keep();
      wanted.onlyClaimed = false;
      if (wanted.postponed != null) {
        wanted.postponed.run();
      }
    }
  }

  List<CheckReport.Received> ledger() {
    return tallies.entrySet().stream().map(each -> each.getValue().report(each.getKey())).toList();
  }

  private Tally tallyOf(Scope scope, int source) {
    return tallies.computeIfAbsent(scope.peer(source), _ -> new Tally());
  }

  private boolean hasRival(Transfer transfer) {
    for (Wanted earlier : unpaired) {
      if (competes(earlier, transfer.scope(), transfer.rank(), transfer.tag())) {
        return true;
      }
    }
    return false;
  }

  private static boolean competes(Wanted wanted, Scope scope, int source, int tag) {
    return wanted.transfer.scope().equals(scope) && wanted.transfer.accepts(source, tag);
  }

  private void follow(Wanted wanted, Operation operation) {
    if (operation instanceof ScopedReceive receive) {
      wanted.operation = receive;
      unpaired.add(wanted);
      if (receive.done) {
        completed(wanted, receive);
      } else {
        receive.listen(_ -> completed(wanted, receive));
      }
    }
  }

  private void completed(Wanted wanted, ScopedReceive receive) {
    if (receive.tookMessage()) {
      matched(wanted, receive.source(), receive.tag());
    }
    unpaired.remove(wanted);
  }

  /**
   * The call has thrown and left no status, but its message's note is the first that it accepts.
   */
  private void truncated(Wanted wanted) {
    Transfer transfer = wanted.transfer;
    Scope scope = transfer.scope();
    if (wanted.paired || transfer.rank() >= scope.size()) {
      return;
    }
    int peer = transfer.rank() < 0 ? Envelope.ANY : scope.peer(transfer.rank());
    Probe note = new Probe(Lane.NOTES.context(scope), peer, transfer.tag(), false);
    if (scope.engine.matcher.tryProbe(note) && note.failure == null) {
      matched(wanted, scope.rankOf(Envelope.peer(note.envelope)), Envelope.tag(note.envelope));
    }
  }

  /** An earlier receive that accepts this message has taken one too, though perhaps not whole. */
  private void matched(Wanted wanted, int source, int tag) {
    if (wanted.paired || source < 0) {
      return;
    }
    for (Iterator<Wanted> each = unpaired.iterator(); each.hasNext(); ) {
      Wanted earlier = each.next();
      if (earlier.equals(wanted)) {
        break;
      }
      ScopedReceive receive = Objects.requireNonNull(earlier.operation);
      if (competes(earlier, wanted.transfer.scope(), source, tag)
          && receive.tookMessage()
          && receive.source() == source
          && receive.tag() == tag) {
        each.remove();
        pair(earlier, source, tag);
      }
    }
    pair(wanted, source, tag);
  }

  private void pair(Wanted wanted, int source, int tag) {
    wanted.paired = true;
    Tally tally = tallyOf(wanted.transfer.scope(), source);
    tally.notesDue++;
    long[] room = new long[Sends.HEAD_WORDS + TypeSignature.MOST_WORDS];
    Lane.NOTES.receive(
        wanted.transfer.scope(),
        source,
        tag,
        Data.of(room),
        note -> {
          tally.notesDue--;
          if (note.failure == null) {
            answer(wanted, source, Arrays.copyOf(room, (int) note.bytes / Long.BYTES));
          }
        });
  }

  private void answer(Wanted wanted, int source, long[] note) {
    if (wanted.onlyClaimed) {
      wanted.postponed = () -> answer(wanted, source, note);
      return;
    }
    wanted.answered = true;
    Transfer transfer = wanted.transfer;
    Scope scope = transfer.scope();
    int serial = (int) note[Sends.SERIAL];
    tallyOf(scope, source).add(serial);
    boolean agrees =
        note[Sends.BYTES] == 0
            || TypeSignature.agree(
                Arrays.copyOfRange(note, Sends.HEAD_WORDS, note.length),
                TypeSignature.of(transfer.type(), transfer.count()));
    if (agrees || !findings.admits(Findings.Kind.TYPES)) {
      Lane.RECEIPTS.send(scope, source, serial, Data.empty());
    } else {
      inquire(wanted, source, serial);
    }
  }

  private void inquire(Wanted wanted, int source, int serial) {
    Scope scope = wanted.transfer.scope();
    String own = findings.own(wanted.site.describe(wanted.transfer.toString()));
    Runnable end = findings.beginInquiry();
    Lane.RECEIPTS.send(scope, source, serial, Data.of(new byte[1]));
    Lane.ACCOUNTS.receiveText(
        scope,
        source,
        serial,
        account -> {
          if (!account.isEmpty()) {
            findings.report(
                Findings.Kind.TYPES,
                "a message is sent and received with different element types",
                Findings.line(scope.peer(source), account),
                own);
          }
          end.run();
        });
  }
}
