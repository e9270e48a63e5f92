package jmpi.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
  private final Set<Operation> unattended;

  EngineState(Engine engine, boolean writing, Set<Operation> unattended) {
    this.unattended = unattended;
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

  /** The operations that futures wait for. */
  public List<Operation> unattended() {
    return List.copyOf(unattended);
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

  public boolean hasUnmatched() {
    return !engine.matcher.unexpected().isEmpty();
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
    return operation instanceof Compound compound
        ? transfersOfParts(compound)
        : Optional.ofNullable(transferOf(operation)).map(List::of);
  }

  /** The message of a send, a receive or a probe. */
  public static @Nullable Transfer transferOf(Operation operation) {
    return switch (operation) {
      case Send send ->
          new Transfer(
              true, Objects.requireNonNull(send.outbox).peer, send.context, (int) send.header);
      case Receive receive -> incoming(receive.context, receive.pattern);
      case Probe probe -> incoming(probe.context, probe.pattern);
      default -> null;
    };
  }

  /** The operations of which one must be done before this one can go on. It may be just itself. */
  public static List<Operation> partsOf(Operation operation) {
    List<Operation> parts = operation instanceof Compound compound ? compound.parts() : List.of();
    return parts.isEmpty()
        ? List.of(operation)
        : parts.stream().flatMap(part -> partsOf(part).stream()).toList();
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
