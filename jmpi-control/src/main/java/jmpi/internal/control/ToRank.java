package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a rank is told by its agent, or by jmpirun through its agent. */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
public sealed interface ToRank extends ControlMessage {
  /** Lets the rank past init. */
  record Welcome(JobDescription job, World world) implements ToRank {
    @Override
    public void write(FieldWriter out) {
      job.write(out);
      world.write(out);
    }
  }

  /** The addresses of the rank's world, in order. */
  record Addresses(List<byte[]> addresses) implements ToRank {
    @Override
    public void write(FieldWriter out) {
      out.byteArrays(addresses);
    }
  }

  /** Every rank has closed the library. */
  record AllClosed() implements ToRank {}

  /** The job has gained a world. */
  record Update(JobDescription job) implements ToRank {
    @Override
    public void write(FieldWriter out) {
      job.write(out);
    }
  }

  /** Nobody needs this rank any more, though the job goes on. */
  record Release() implements ToRank {}

  /** A question for the rank's observers. */
  record Ask(String topic, byte[] question) implements ToRank {
    @Override
    public void write(FieldWriter out) {
      out.text(topic).bytes(question);
    }
  }

  /** About one other rank. */
  sealed interface OfPeer extends ToRank {}

  /** What a peer sent by {@link FromRank.Relay}. */
  record Relayed(int peer, byte[] bytes) implements OfPeer {
    @Override
    public void write(FieldWriter out) {
      out.number(peer).bytes(bytes);
    }
  }

  /** A peer has closed and been released. */
  record PeerLeft(int peer) implements OfPeer {
    @Override
    public void write(FieldWriter out) {
      out.number(peer);
    }
  }

  /** A peer has failed, and the job goes on. */
  record PeerLost(int peer, String reason) implements OfPeer {
    @Override
    public void write(FieldWriter out) {
      out.number(peer).text(reason);
    }
  }

  /** The reply to one of the rank's questions. */
  sealed interface Answer extends ToRank {
    int question();
  }

  /** The new world has formed. */
  record Spawned(int question, int firstRank) implements Answer {
    @Override
    public void write(FieldWriter out) {
      out.number(question).number(firstRank);
    }
  }

  /** There will be no new world. */
  record SpawnFailed(int question, String reason) implements Answer {
    @Override
    public void write(FieldWriter out) {
      out.number(question).text(reason);
    }
  }

  /** What a name stood for before the question. */
  record NameValue(int question, @Nullable String value) implements Answer {
    @Override
    public void write(FieldWriter out) {
      out.number(question).flag(value != null);
      if (value != null) {
        out.text(value);
      }
    }
  }

  /** The offer for a size that the program asked for, if there is one. */
  record SizeAnswer(int question, @Nullable ResizeOffer offer) implements Answer {
    @Override
    public void write(FieldWriter out) {
      out.number(question).flag(offer != null);
      if (offer != null) {
        offer.write(out);
      }
    }
  }

  /** Whether the offer still stood. */
  record AcceptAnswer(int question, boolean accepted) implements Answer {
    @Override
    public void write(FieldWriter out) {
      out.number(question).flag(accepted);
    }
  }

  /** About the size and the checkpoints of a malleable job. */
  sealed interface Resizing extends ToRank {}

  /** The change that the job may take at a safe point, or none when the last one has ended. */
  record Offered(@Nullable ResizeOffer offer) implements Resizing {
    @Override
    public void write(FieldWriter out) {
      out.flag(offer != null);
      if (offer != null) {
        offer.write(out);
      }
    }
  }

  /** To a new rank: the job has accepted its offer. */
  record Admit(ResizeOffer offer) implements Resizing {
    @Override
    public void write(FieldWriter out) {
      offer.write(out);
    }
  }

  /** Save a checkpoint at the next safe point. */
  record Save() implements Resizing {}

  /** The job is ending, so the agent's SIGTERM is no request for a checkpoint. */
  record Stop() implements Resizing {}

  static ToRank read(FieldReader in) throws ProtocolException {
    String kind = in.text();
    return switch (kind) {
      case "Welcome" -> new Welcome(JobDescription.read(in), World.read(in));
      case "Addresses" -> new Addresses(in.byteArrays());
      case "AllClosed" -> new AllClosed();
      case "Update" -> new Update(JobDescription.read(in));
      case "Release" -> new Release();
      case "Ask" -> new Ask(in.text(), in.bytes());
      case "Relayed" -> new Relayed(in.number(), in.bytes());
      case "PeerLeft" -> new PeerLeft(in.number());
      case "PeerLost" -> new PeerLost(in.number(), in.text());
      case "Spawned" -> new Spawned(in.number(), in.number());
      case "SpawnFailed" -> new SpawnFailed(in.number(), in.text());
      case "NameValue" -> new NameValue(in.number(), in.flag() ? in.text() : null);
      case "SizeAnswer" -> new SizeAnswer(in.number(), in.flag() ? ResizeOffer.read(in) : null);
      case "AcceptAnswer" -> new AcceptAnswer(in.number(), in.flag());
      case "Offered" -> new Offered(in.flag() ? ResizeOffer.read(in) : null);
      case "Admit" -> new Admit(ResizeOffer.read(in));
      case "Save" -> new Save();
      case "Stop" -> new Stop();
      default -> throw new ProtocolException("the unknown message " + kind);
    };
  }
}
