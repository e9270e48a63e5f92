package jmpi.internal.comm;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import org.jspecify.annotations.Nullable;

/**
 * All-gathers over two groups that only their leaders connect. What fails on one rank is thrown on
 * every rank of both groups, so that none is left waiting.
 */
final class Rounds implements AutoCloseable {
  /** What each rank said, by group and rank. */
  record Answers(List<FieldReader> ours, List<FieldReader> theirs) {}

  private final Intracomm ours;
  private final int leader;
  private final Supplier<LeaderChannel> opener;
  private @Nullable LeaderChannel channel;

  /** Whether the other leader knows that no more letters come, or soon will. */
  private boolean finished;

  /** Only the leader runs {@code opener}. */
  Rounds(Intracomm ours, int leader, Supplier<LeaderChannel> opener) {
    this.ours = ours;
    this.leader = leader;
    this.opener = opener;
  }

  /** Collective over both groups. */
  Answers gather(Supplier<FieldWriter> work) throws ProtocolException {
    byte[] ourAnswers = ours.gatherVarying(attempt(() -> work.get().toBytes()), leader);
    byte[] both = {};
    if (ours.rank() == leader) {
      both = new FieldWriter().bytes(ourAnswers).bytes(attempt(() -> swap(ourAnswers))).toBytes();
    }
    int length = ours.broadcast(both.length, leader);
    both = ours.rank() == leader ? both : new byte[length];
    ours.broadcast(Data.of(both), leader);
    finished = true;
    FieldReader in = new FieldReader(both);
    List<FieldReader> ofOurs = answers(new FieldReader(in.bytes()), ours.size());
    FieldReader reply = outcome(new FieldReader(in.bytes()));
    int theirSize = reply.count();
    Answers answers = new Answers(ofOurs, answers(new FieldReader(reply.bytes()), theirSize));
    finished = false;
    return answers;
  }

  /** Says that both groups have had their last round. */
  void finish() {
    finished = true;
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.hangUp(finished);
      }
    } catch (MpiException e) {
      // What broke the line has reached the other leader too.
    }
  }

  private byte[] swap(byte[] answers) {
    if (channel == null) {
      channel = opener.get();
    }
    byte[] letter = new FieldWriter().number(ours.size()).bytes(answers).toBytes();
    byte[] reply = channel.swap(letter);
    if (reply.length == 0) {
      throw new MpiException(Kind.PEER_LOST, "the other group has failed");
    }
    return reply;
  }

  private static byte[] attempt(Supplier<byte[]> work) {
    try {
      return new FieldWriter().flag(true).bytes(work.get()).toBytes();
    } catch (MpiException e) {
      String message = Objects.requireNonNullElse(e.getMessage(), "");
      return new FieldWriter().flag(false).text(e.kind().name()).text(message).toBytes();
    }
  }

  private static List<FieldReader> answers(FieldReader in, int ranks) throws ProtocolException {
    List<FieldReader> answers = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      answers.add(outcome(in));
    }
    return answers;
  }

  private static FieldReader outcome(FieldReader in) throws ProtocolException {
    if (!in.flag()) {
      throw new MpiException(Kind.valueOf(in.text()), in.text());
    }
    return new FieldReader(in.bytes());
  }
}
