package jmpi.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a rank's engine holds at one moment, for a report. It is valid while the engine is held. */
public final class EngineState {
  /** How many frames have been written to a peer, and read from it. */
  public record Traffic(int peer, long sent, long received) {}

  /** A message that is wanted, offered, or here and not wanted yet. A receive's may be wild. */
  public record Transfer(boolean outgoing, int peer, long context, int tag) {}

  /** A message that is here, or has asked to be sent, and that no receive has matched. */
  public record Unmatched(Transfer transfer, int signature, long bytes) {}

  private final Engine engine;
  private final boolean writing;

  EngineState(Engine engine, boolean writing) {
    this.engine = engine;
    this.writing = writing;
  }

  /** Grows whenever a caller starts to wait, or polls. */
  public long waits() {
    return engine.waits;
  }

  /** The threads that wait, and what for. */
  public Map<Thread, Operation> waiters() {
    return engine.waiters.awaited;
  }

  /** Whether frames are left to write, as while a connection is being made. */
  public boolean isWriting() {
    return writing;
  }

  public List<Traffic> traffic() {
    return engine.peers.traffic();
  }

  public Stream<Transfer> unreceived() {
    return unmatched().map(Unmatched::transfer);
  }

  public Stream<Unmatched> unmatched() {
    return engine.matcher.unexpected().stream()
        .map(it -> new Unmatched(incoming(it.context, it.envelope), it.signature, it.bytes));
  }

  /**
   * The messages of which one must pass before an operation can be done. Nothing, if it may end in
   * some other way, as a read from a file does.
   */
  public static Optional<List<Transfer>> transfersOf(Operation operation) {
    return switch (operation) {
      case Send send -> {
        int peer = Objects.requireNonNull(send.outbox).peer;
        yield Optional.of(List.of(new Transfer(true, peer, send.context, (int) send.header)));
      }
      case Receive receive -> Optional.of(List.of(incoming(receive.context, receive.pattern)));
      case Probe probe -> Optional.of(List.of(incoming(probe.context, probe.pattern)));
      case Compound compound -> transfersOfParts(compound);
      default -> Optional.empty();
    };
  }

  private static Optional<List<Transfer>> transfersOfParts(Compound compound) {
    List<Transfer> all = new ArrayList<>(compound.transfers());
    for (Operation part : compound.parts()) {
      Optional<List<Transfer>> transfers = transfersOf(part);
      if (transfers.isEmpty()) {
        return transfers;
      }
      all.addAll(transfers.get());
    }
    return Optional.of(all);
  }

  private static Transfer incoming(long context, long envelope) {
    return new Transfer(false, Envelope.peer(envelope), context, Envelope.tag(envelope));
  }
}
