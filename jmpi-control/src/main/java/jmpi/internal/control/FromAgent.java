package jmpi.internal.control;

import java.net.ProtocolException;

/** What an agent tells jmpirun. A world is named by its first rank. */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
public sealed interface FromAgent extends ControlMessage {
  /** A message from or about one of the host's ranks. */
  record OfRank(int rank, FromRank message) implements FromAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(rank).message(message);
    }
  }

  /** Where the host might be reached, for a world's survey. */
  record Listening(int world, HostAddresses addresses) implements FromAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(world);
      addresses.write(out);
    }
  }

  /** The agent has tried the addresses of the other hosts. */
  record Surveyed(int world, HostSurvey survey) implements FromAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(world);
      survey.write(out);
    }
  }

  /** The agent cannot run a world's ranks. For world 0 that means all ranks, and it ends. */
  record Failed(int world, int status, String reason) implements FromAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(world).number(status).text(reason);
    }
  }

  /** The agent has had SIGTERM, and lives on for a checkpoint. */
  record Terminated() implements FromAgent {}

  /** Its ranks have ended, and all their output has been sent. */
  record Done() implements FromAgent {}

  /** Its ranks are ready for more standard input. */
  record InputTaken() implements FromAgent {}

  /** A rank waits for a debugger at a loopback port. */
  record DebuggerAwaited(int rank, int port) implements FromAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(rank).number(port);
    }
  }

  /** A debugger has come to a rank, or gone. */
  record Debugger(int rank, boolean attached) implements FromAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(rank).flag(attached);
    }
  }

  /** The answer to {@link ToAgent.AskTime}, with the time by the host's clock. */
  record Time(int tripsLeft, long askedNanos, long hostNanos) implements FromAgent {
    @Override
    public void write(FieldWriter out) {
      out.number(tripsLeft).wide(askedNanos).wide(hostNanos);
    }
  }

  /** The agent is alive. */
  record Heartbeat() implements FromAgent {}

  static FromAgent read(FieldReader in) throws ProtocolException {
    String kind = in.text();
    return switch (kind) {
      case "OfRank" -> new OfRank(in.number(), FromRank.read(in));
      case "Listening" -> new Listening(in.number(), HostAddresses.read(in));
      case "Surveyed" -> new Surveyed(in.number(), HostSurvey.read(in));
      case "Failed" -> new Failed(in.number(), in.number(), in.text());
      case "Terminated" -> new Terminated();
      case "Done" -> new Done();
      case "InputTaken" -> new InputTaken();
      case "DebuggerAwaited" -> new DebuggerAwaited(in.number(), in.number());
      case "Debugger" -> new Debugger(in.number(), in.flag());
      case "Time" -> new Time(in.number(), in.wide(), in.wide());
      case "Heartbeat" -> new Heartbeat();
      default -> throw new ProtocolException("the unknown message " + kind);
    };
  }
}
