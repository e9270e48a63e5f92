package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.List;

/** What jmpirun tells an agent. A world is named by its first rank. */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
public sealed interface ToAgent extends ControlMessage {
  /** What to run. It comes again for each later world. */
  record Start(Assignment assignment) implements ToAgent {
    @Override
    public void write(FieldWriter out) {
      assignment.write(out);
    }
  }

  /** Try every host's addresses, and answer with {@link FromAgent.Surveyed}. */
  record Survey(int world, List<HostAddresses> hosts) implements ToAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(world).number(hosts.size());
      hosts.forEach(each -> each.write(out));
    }
  }

  /** All hosts reach each other, so the ranks may get past init. */
  record Go() implements ToAgent {}

  /**
   * A message for those of the host's ranks whose ids are from {@code first} to before {@code end}.
   */
  record ForRanks(int first, int end, ToRank message) implements ToAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(first).number(end).message(message);
    }
  }

  /** Bytes of standard input, or none at its end. */
  record Input(byte[] bytes) implements ToAgent {
    @Override
    public void write(FieldWriter out) {
      out.bytes(bytes);
    }
  }

  /** Send a signal, such as USR2, to every rank. */
  record Signal(String name) implements ToAgent {
    @Override
    public void write(FieldWriter out) {
      out.text(name);
    }
  }

  /** Kill a rank. The job goes on. */
  record Kill(int rank) implements ToAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(rank);
    }
  }

  /** End all ranks, whose shutdown hooks get this long; then answer {@link FromAgent.Done}. */
  record Stop(int graceMillis) implements ToAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(graceMillis);
    }
  }

  /** Whether a debugger is attached anywhere, so that silence is no failure. */
  record Debugging(boolean attached) implements ToAgent {
    @Override
    public void write(FieldWriter out) {
      out.flag(attached);
    }
  }

  /** Asks for the host's time, to put the ranks' profiles on one clock. */
  record AskTime(int tripsLeft, long askedNanos) implements ToAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(tripsLeft).wide(askedNanos);
    }
  }

  /** jmpirun is alive. */
  record Heartbeat() implements ToAgent {}

  static ToAgent forRank(int rank, ToRank message) {
    return new ForRanks(rank, rank + 1, message);
  }

  static ToAgent forWorld(World world, ToRank message) {
    return new ForRanks(world.first(), world.end(), message);
  }

  static ToAgent forAllRanks(ToRank message) {
    return new ForRanks(0, Integer.MAX_VALUE, message);
  }

  static ToAgent read(FieldReader in) throws ProtocolException {
    String kind = in.text();
    return switch (kind) {
      case "Start" -> new Start(Assignment.read(in));
      case "Survey" -> new Survey(in.number(), in.list(() -> HostAddresses.read(in)));
      case "Go" -> new Go();
      case "ForRanks" -> new ForRanks(in.number(), in.number(), ToRank.read(in));
      case "Input" -> new Input(in.bytes());
      case "Signal" -> new Signal(in.text());
      case "Kill" -> new Kill(in.number());
      case "Stop" -> new Stop(in.number());
      case "Debugging" -> new Debugging(in.flag());
      case "AskTime" -> new AskTime(in.number(), in.wide());
      case "Heartbeat" -> new Heartbeat();
      default -> throw new ProtocolException("the unknown message " + kind);
    };
  }
}
