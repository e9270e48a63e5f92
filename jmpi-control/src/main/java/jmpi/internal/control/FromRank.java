package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.List;

/** What a rank tells jmpirun, through its agent. Ranks are named by their peer ids. */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
public sealed interface FromRank extends ControlMessage {
  /** The rank has called init, and may leave shared-memory files in these folders. */
  record Joined(List<String> folders) implements FromRank {
    @Override
    public void write(FieldWriter out) {
      out.texts(folders);
    }
  }

  /** The rank's address, for its world's next exchange. */
  record Address(byte[] address) implements FromRank {
    @Override
    public void write(FieldWriter out) {
      out.bytes(address);
    }
  }

  /** The rank has closed the library. */
  record Closed() implements FromRank {}

  /**
   * The rank has ended. The agent says this for a process, and the rank itself if it is a thread.
   *
   * @param killed whether the agent ended it
   */
  record Exited(int status, boolean killed) implements FromRank {
    @Override
    public void write(FieldWriter out) {
      out.number(status).flag(killed);
    }
  }

  /** From the agent: the rank is on its way out without having closed. {@link Exited} follows. */
  record Exiting() implements FromRank {}

  /**
   * The rank wants the job to end.
   *
   * @param text what it did, as in "aborted the job"
   * @param threw whether an exception is the cause
   * @param blamesPeer whether another rank's failure may be behind it
   * @param closedPeer the closed rank that the failed call needed, or {@link World#NO_RANK}
   */
  record Aborted(int status, String text, boolean threw, boolean blamesPeer, int closedPeer)
      implements FromRank {
    @Override
    public void write(FieldWriter out) {
      out.number(status).text(text).flag(threw).flag(blamesPeer).number(closedPeer);
    }
  }

  /** Bytes of standard output or standard error. */
  record Output(boolean isError, byte[] bytes) implements FromRank {
    @Override
    public void write(FieldWriter out) {
      out.flag(isError).bytes(bytes);
    }
  }

  /** Text for the user. */
  record Notice(String text) implements FromRank {
    @Override
    public void write(FieldWriter out) {
      out.text(text);
    }
  }

  /** Data for the observer in jmpirun that has this topic. */
  record Report(String topic, byte[] data) implements FromRank {
    @Override
    public void write(FieldWriter out) {
      out.text(topic).bytes(data);
    }
  }

  /** At the job's end: a message that the rank never received. */
  record Unreceived(boolean fatal, String text) implements FromRank {
    @Override
    public void write(FieldWriter out) {
      out.flag(fatal).text(text);
    }
  }

  /** About ranks that come and go. A question has a number, which its answer repeats. */
  sealed interface Dynamic extends FromRank {}

  /** Asks for a new world. */
  record Spawn(int question, List<SpawnOrder> orders) implements Dynamic {
    @Override
    public void write(FieldWriter out) {
      out.number(question).number(orders.size());
      orders.forEach(each -> each.write(out));
    }
  }

  /** Asks that a name stand for a value, unless it is taken. */
  record Publish(int question, String name, String value) implements Dynamic {
    @Override
    public void write(FieldWriter out) {
      out.number(question).text(name).text(value);
    }
  }

  /** Asks that a name be forgotten. */
  record Unpublish(int question, String name) implements Dynamic {
    @Override
    public void write(FieldWriter out) {
      out.number(question).text(name);
    }
  }

  /** Asks what a name stands for. */
  record LookUp(int question, String name) implements Dynamic {
    @Override
    public void write(FieldWriter out) {
      out.number(question).text(name);
    }
  }

  /** Bytes for a rank to which this one has no link yet. */
  record Relay(int peer, byte[] bytes) implements Dynamic {
    @Override
    public void write(FieldWriter out) {
      out.number(peer).bytes(bytes);
    }
  }

  /** The rank cannot reach a peer. */
  record Unreachable(int peer, String reason) implements Dynamic {
    @Override
    public void write(FieldWriter out) {
      out.number(peer).text(reason);
    }
  }

  /** After {@link ToRank.Release}: the rank has closed its connections. */
  record Released() implements Dynamic {}

  /** About the size and the checkpoints of a malleable job. */
  sealed interface Resizing extends FromRank {}

  /** The program has safe points, and these rules for its size. */
  record SafePointsBegan(SizeRules sizes, boolean checkpoints) implements FromRank {
    @Override
    public void write(FieldWriter out) {
      sizes.write(out);
      out.flag(checkpoints);
    }
  }

  /** The program has no more safe points. */
  record SafePointsEnded() implements FromRank {}

  /** Asks for the allowed size that is nearest to this one. */
  record RequestSize(int question, int size) implements Resizing {
    @Override
    public void write(FieldWriter out) {
      out.number(question).number(size);
    }
  }

  /** A rank that was started for a grow waits to be admitted. */
  record Ready() implements Resizing {}

  /** Asks to take an offer for the whole job. */
  record Accept(int question, int serial) implements Resizing {
    @Override
    public void write(FieldWriter out) {
      out.number(question).number(serial);
    }
  }

  /** The job gives up an offer that it has accepted. */
  record Abandon(int serial, String reason) implements Resizing {
    @Override
    public void write(FieldWriter out) {
      out.number(serial).text(reason);
    }
  }

  /** The rank has taken an offer's size. */
  record Resized(int serial) implements Resizing {
    @Override
    public void write(FieldWriter out) {
      out.number(serial);
    }
  }

  /** The rank has had SIGTERM, and lives on for a checkpoint. */
  record Terminated() implements FromRank {}

  /** The checkpoint that was asked for is whole. */
  record Saved() implements Resizing {}

  static FromRank read(FieldReader in) throws ProtocolException {
    String kind = in.text();
    return switch (kind) {
      case "Joined" -> new Joined(in.texts());
      case "Address" -> new Address(in.bytes());
      case "Closed" -> new Closed();
      case "Exited" -> new Exited(in.number(), in.flag());
      case "Exiting" -> new Exiting();
      case "Aborted" -> new Aborted(in.number(), in.text(), in.flag(), in.flag(), in.number());
      case "Output" -> new Output(in.flag(), in.bytes());
      case "Notice" -> new Notice(in.text());
      case "Report" -> new Report(in.text(), in.bytes());
      case "Unreceived" -> new Unreceived(in.flag(), in.text());
      case "Spawn" -> new Spawn(in.number(), in.list(() -> SpawnOrder.read(in)));
      case "Publish" -> new Publish(in.number(), in.text(), in.text());
      case "Unpublish" -> new Unpublish(in.number(), in.text());
      case "LookUp" -> new LookUp(in.number(), in.text());
      case "Relay" -> new Relay(in.number(), in.bytes());
      case "Unreachable" -> new Unreachable(in.number(), in.text());
      case "Released" -> new Released();
      case "SafePointsBegan" -> new SafePointsBegan(SizeRules.read(in), in.flag());
      case "SafePointsEnded" -> new SafePointsEnded();
      case "RequestSize" -> new RequestSize(in.number(), in.number());
      case "Ready" -> new Ready();
      case "Accept" -> new Accept(in.number(), in.number());
      case "Abandon" -> new Abandon(in.number(), in.text());
      case "Resized" -> new Resized(in.number());
      case "Terminated" -> new Terminated();
      case "Saved" -> new Saved();
      default -> throw new ProtocolException("the unknown message " + kind);
    };
  }
}
