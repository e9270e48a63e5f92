package jmpi.internal.check;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import jmpi.Data;
import jmpi.PointToPoint;
import jmpi.Request;
import jmpi.internal.kernel.Compound;
import jmpi.internal.messaging.BaseRequest;
import jmpi.internal.messaging.OperationRequest;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall;
import org.jspecify.annotations.Nullable;

/** The requests and window accesses under way, whose buffers the program must leave alone. */
final class InFlight {
  private static final int PIECE_BYTES = 16 << 10;

  /** A receive is compared with this many of the latest, or very many would take for ever. */
  private static final int MOST_COMPARED = 64;

  private static final int MOST_ACCESSES = 1000;

  /** The calls of a window that finish its accesses. */
  private static final Pattern FINISHING =
      Pattern.compile("Window\\.(fence|complete|unlock.*|flush.*|close.*)");

  /** One operation under way. */
  static final class Flight {
    private final Site site;
    private final Supplier<String> arguments;
    private final Buffers buffers;
    private final Scope scope;
    private final int target;

    /** What a wait for it is held by: the receipt of a send, or the comparison of a collective. */
    private final @Nullable Compound hold;

    private long checksum;
    private boolean landed;

    private Flight(UserCall call, Site site, @Nullable Compound hold) {
      this.site = site;
      this.hold = hold;
      arguments = argumentsOf(call);
      buffers = Buffers.of(call);
      scope = call.scope;
      target = call.destination;
    }

    private String describe() {
      return site.describe(arguments.get());
    }
  }

  private final Findings findings;
  private final Sends sends;
  private final Holds holds;
  private final byte[] piece = new byte[PIECE_BYTES];
  private final Map<OperationRequest, Flight> requests = new LinkedHashMap<>();
  private final SequencedSet<Flight> writing = new LinkedHashSet<>();
  private final List<Flight> accesses = new ArrayList<>();

  InFlight(Findings findings, Sends sends, Holds holds) {
    this.holds = holds;
    this.findings = findings;
    this.sends = sends;
  }

  /** Takes a call that has returned. */
  void after(UserCall call, Site site, @Nullable Compound hold) {
    boolean access = call.kind == UserCall.Kind.ACCESS && accesses.size() < MOST_ACCESSES;
    boolean lasts = access || call.form == UserCall.Form.STARTED;
    if (!movesData(call) || (!lasts && (writing.isEmpty() || call.received.byteSize() == 0))) {
      return;
    }
    Flight flight = new Flight(call, site, hold);
    if (flight.buffers.writes()) {
      findOverlap(flight);
    }
    if (!lasts) {
      return;
    }
    site.keep();
    if (flight.buffers.reads()) {
      flight.checksum = flight.buffers.checksum(piece);
    }
    if (flight.buffers.writes()) {
      writing.add(flight);
    }
    if (access) {
      accesses.add(flight);
    }
    if (call.result instanceof OperationRequest request) {
      requests.put(request, flight);
    }
  }

  /** Comes before a window's call, since other ranks may write to the memory once it is made. */
  void beforeWindowCall(UserCall call) {
    if (!accesses.isEmpty() && FINISHING.matcher(call.name).matches()) {
      boolean all = !call.name.matches("Window\\.(unlock|flush|flushLocal)");
      accesses.removeIf(
          flight -> {
            boolean ends =
                flight.scope.equals(call.scope) && (all || flight.target == call.destination);
            if (ends) {
              land(flight, true);
            }
            return ends;
          });
    }
  }

  /** Takes a call on requests that has returned or thrown. */
  void afterRequestCall(UserCall call) {
    for (Request each : call.requests) {
      OperationRequest request = ((BaseRequest) each).run();
      Flight flight = requests.get(request);
      if (flight == null) {
        continue;
      }
      if (call.kind == UserCall.Kind.CANCEL && flight.hold instanceof Sends.Sent) {
        sends.distrust();
      }
      boolean handedOver = call.kind == UserCall.Kind.HAND_OVER;
      if (handedOver || !request.isActive()) {
        requests.remove(request);
        land(flight, !handedOver);
        if (call.kind == UserCall.Kind.AWAIT && call.returned) {
          hold(flight.hold);
        }
      }
    }
  }

  /** Reports the requests that are left as the program closes the library. */
  void closing(Site close) {
    for (Flight flight : requests.values()) {
      if (findings.admits(Findings.Kind.UNCOMPLETED)) {
        findings.report(
            Findings.Kind.UNCOMPLETED,
            "a request was never completed; wait for it, or test it until it is done",
            findings.own(flight.describe()),
            findings.own("closed MPI" + Findings.AT + close.read().place()));
      }
    }
  }

  private void hold(@Nullable Compound hold) {
    if (hold instanceof Sends.Sent sent) {
      sends.hold(sent);
    } else if (hold != null) {
      holds.await(hold);
    }
  }

  private static boolean movesData(UserCall call) {
    return call.form != UserCall.Form.PREPARED
        && switch (call.kind) {
          case SEND, ACCESS -> call.destination != PointToPoint.NO_RANK;
          case RECEIVE, RECEIVE_CLAIMED -> call.source != PointToPoint.NO_RANK;
          default -> true;
        };
  }

  private void findOverlap(Flight flight) {
    int compared = 0;
    for (Iterator<Flight> each = writing.reversed().iterator();
        each.hasNext() && compared++ < MOST_COMPARED; ) {
      Flight earlier = each.next();
      if (flight.buffers.writesOver(earlier.buffers) && findings.admits(Findings.Kind.OVERLAP)) {
        findings.report(
            Findings.Kind.OVERLAP,
            "receive buffers overlap: the second call's memory still belongs to the first",
            findings.own(earlier.describe()),
            findings.own(flight.describe()));
        return;
      }
    }
  }

  private void land(Flight flight, boolean compare) {
    writing.remove(flight);
    if (compare
        && !flight.landed
        && flight.buffers.reads()
        && flight.buffers.isReadable()
        && flight.buffers.checksum(piece) != flight.checksum
        && findings.admits(Findings.Kind.CHANGED)) {
      findings.report(
          Findings.Kind.CHANGED,
          "a send buffer was changed while in flight, between these two calls",
          findings.own(flight.describe()),
          findings.own(new Site().describe("")));
    }
    flight.landed = true;
  }

  private static Supplier<String> argumentsOf(UserCall call) {
    return switch (call.kind) {
      case SEND -> Transfer.ofSend(call)::toString;
      case RECEIVE, SEND_RECEIVE, RECEIVE_CLAIMED -> Transfer.ofReceive(call)::toString;
      case COLLECTIVE -> Signature.of(call)::toString;
      default -> {
        Data data = call.received.byteSize() > 0 ? call.received : call.sent;
        int target = call.destination;
        yield () ->
            " of "
                + data.count()
                + " x "
                + data.type()
                + (target < 0 ? "" : " with target " + target);
      }
    };
  }
}
