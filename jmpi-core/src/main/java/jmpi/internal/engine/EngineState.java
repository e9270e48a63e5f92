package jmpi.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jmpi.internal.matching.Envelope;

/** What a rank's engine holds at one moment, for a report. It is valid while the engine is held. */
public final class EngineState {
  /** How many frames have been written to a peer, and read from it. */
  public record Traffic(int peer, long sent, long received) {}

  /** A message that is wanted, offered, or here and not wanted yet. A receive's may be wild. */
  public record Transfer(boolean outgoing, int peer, long context, int tag) {}

  private final long waits;
  private final Map<Thread, Operation> waiters;
  private final boolean writing;
  private final List<Arrival> arrivals;
  private final List<Traffic> traffic = new ArrayList<>();

  EngineState(long waits, Map<Thread, Operation> waiters, boolean writing, List<Arrival> arrivals) {
    this.waits = waits;
    this.waiters = waiters;
    this.writing = writing;
    this.arrivals = arrivals;
  }

  void count(int peer, long sent, long received) {
    if (sent != 0 || received != 0) {
      traffic.add(new Traffic(peer, sent, received));
    }
  }

  /** Grows whenever a caller starts to wait, or polls. */
  public long waits() {
    return waits;
  }

  /** The threads that wait, and what for. */
  public Map<Thread, Operation> waiters() {
    return waiters;
  }

  /** Whether frames are left to write, as while a connection is being made. */
  public boolean isWriting() {
    return writing;
  }

  public List<Traffic> traffic() {
    return traffic;
  }

  public Stream<Transfer> unreceived() {
    return arrivals.stream()
        .map(each -> new Transfer(false, each.peer, each.context(), Envelope.tag(each.envelope())));
  }

  /**
   * The messages of which one must pass before an operation can be done. Nothing, if it may end in
   * some other way, as a read from a file does.
   */
  public static Optional<List<Transfer>> transfersOf(Operation operation) {
    return switch (operation) {
      case Send send -> one(true, send.peer, send.context, send.envelope);
      case Receive receive -> one(false, receive.peer, receive.context, receive.pattern);
      case Probe probe -> one(false, probe.peer, probe.context, probe.pattern);
      case Compound compound -> transfersOf(compound.parts());
      default -> Optional.empty();
    };
  }

  private static Optional<List<Transfer>> transfersOf(List<Operation> parts) {
    List<Transfer> all = new ArrayList<>();
    for (Operation part : parts) {
      Optional<List<Transfer>> transfers = transfersOf(part);
      if (transfers.isEmpty()) {
        return transfers;
      }
      all.addAll(transfers.get());
    }
    return Optional.of(all);
  }

  private static Optional<List<Transfer>> one(boolean out, int peer, long context, long envelope) {
    return Optional.of(List.of(new Transfer(out, peer, context, Envelope.tag(envelope))));
  }
}
