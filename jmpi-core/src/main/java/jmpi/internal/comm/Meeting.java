package jmpi.internal.comm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.ProtocolException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jmpi.MpiException.Kind;
import jmpi.internal.comm.Rounds.Answers;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.kernel.Engine;
import jmpi.internal.messaging.Directory;
import jmpi.internal.messaging.Directory.Identity;
import jmpi.internal.messaging.Endpoint;
import org.jspecify.annotations.Nullable;

/**
 * How two groups come to know each other, for a spawn, a grow, a connect or an intercommunicator.
 * In one round every rank says who it is. Unless all are of one world, in a second each opens its
 * transports and gives its address, and in a third says that it has linked; only then may any send.
 */
final class Meeting {
  /** Both groups in an order that all agree on, and a new context from each. */
  record Outcome(Members first, Members second, long firstContext, long secondContext) {}

  @SuppressWarnings("ArrayRecordComponent") // Sides are never compared.
  private record Side(List<Identity> ranks, int[] peers, long context) {
    Side with(long newContext) {
      return new Side(ranks, peers, newContext);
    }
  }

  private static final int KEY_BYTES = 32;

  private final Intracomm ours;
  private final Endpoint endpoint;
  private final Engine engine;
  private final Directory directory;
  private final Wiring wiring;
  private Wiring.@Nullable Opening opening;

  private Meeting(Intracomm ours) {
    this.ours = ours;
    this.endpoint = ours.scope.endpoint();
    this.engine = endpoint.engine();
    this.directory = endpoint.directory();
    this.wiring = ours.connections().wiring();
  }

  /** Collective over both groups. Only the leader runs {@code opener}. */
  static Outcome hold(Intracomm ours, int leader, Supplier<LeaderChannel> opener) {
    try (Rounds rounds = new Rounds(ours, leader, opener)) {
      return new Meeting(ours).hold(rounds);
    } catch (ProtocolException e) {
      throw ours.scope.error(Kind.STATE, "the other group runs another version of jmpi");
    }
  }

  private Outcome hold(Rounds rounds) throws ProtocolException {
    Answers names = rounds.gather(this::introduceSelf);
    Side us = side(names.ours());
    Side them = side(names.theirs());
    Members theirs = new Members(them.peers(), endpoint.job().rank());
    Members shared = theirs.intersection(ours.group());
    if (shared.size() > 0) {
      rounds.finish();
      throw ours.scope.error(Kind.ARGUMENT, "cannot join two groups that both hold " + shared);
    }
    List<Identity> all = Stream.concat(us.ranks().stream(), them.ranks().stream()).toList();
    boolean weAreFirst = us.ranks().getFirst().isBefore(them.ranks().getFirst());
    if (!all.stream().allMatch(all.getFirst()::sharesWorldWith)) {
      boolean oneJob = all.stream().allMatch(rank -> rank.job().equals(endpoint.job().id()));
      long[] contexts = link(rounds, them, weAreFirst, oneJob);
      us = us.with(contexts[0]);
      them = them.with(contexts[1]);
    }
    rounds.finish();
    return weAreFirst
        ? new Outcome(ours.group(), theirs, us.context(), them.context())
        : new Outcome(theirs, ours.group(), them.context(), us.context());
  }

  private FieldWriter introduceSelf() {
    Identity self = directory.self();
    FieldWriter out = new FieldWriter().text(self.job()).number(self.number());
    return withContext(out.number(self.world()).number(self.host()).text(self.hostName()));
  }

  private Side side(List<FieldReader> answers) throws ProtocolException {
    List<Identity> ranks = new ArrayList<>();
    for (FieldReader in : answers) {
      ranks.add(new Identity(in.text(), in.number(), in.number(), in.number(), in.text()));
    }
    int[] peers = ranks.stream().mapToInt(directory::peerOf).toArray();
    return new Side(ranks, peers, context(answers.getFirst()));
  }

  /** Returns our context and theirs, made anew now that each rank knows whether jobs differ. */
  private long[] link(Rounds rounds, Side them, boolean weAreFirst, boolean oneJob)
      throws ProtocolException {
    Answers answers = rounds.gather(() -> prepare(them.peers(), oneJob));
    List<byte[]> ourAddresses = addressesIn(answers.ours());
    List<byte[]> addresses = addressesIn(answers.theirs());
    FieldReader ourFirst = answers.ours().getFirst();
    FieldReader theirFirst = answers.theirs().getFirst();
    byte[] ourKey = ourFirst.bytes();
    byte[] theirKey = theirFirst.bytes();
    List<byte[]> keys = weAreFirst ? List.of(ourKey, theirKey) : List.of(theirKey, ourKey);
    rounds.gather(
        () -> {
          owning(() -> linkAll(ourAddresses, them, addresses, keys));
          return new FieldWriter();
        });
    // Only its connection can tell that a rank of another job has died.
    owning(
        () ->
            Arrays.stream(them.peers()).filter(Directory::isForeign).forEach(engine.peers::touch));
    return new long[] {context(ourFirst), context(theirFirst)};
  }

  private FieldWriter prepare(int[] peers, boolean oneJob) {
    // News of a peer may still be on its way, behind word of a departure that needs the engine.
    Arrays.stream(peers).forEach(directory::hostOf);
    owning(
        () -> {
          try {
            opening = wiring.new Opening(peers);
          } finally {
            wiring.refit();
          }
        });
    byte[] key = new byte[oneJob || ours.rank() > 0 ? 0 : KEY_BYTES];
    if (key.length > 0) {
      new SecureRandom().nextBytes(key);
    }
    return withContext(
        new FieldWriter().bytes(Objects.requireNonNull(opening).address()).bytes(key));
  }

  private static List<byte[]> addressesIn(List<FieldReader> answers) throws ProtocolException {
    List<byte[]> addresses = new ArrayList<>();
    for (FieldReader in : answers) {
      addresses.add(in.bytes());
    }
    return addresses;
  }

  private void linkAll(
      List<byte[]> ourAddresses, Side them, List<byte[]> addresses, List<byte[]> keys) {
    for (int rank = 0; rank < addresses.size(); rank++) {
      int peer = them.peers()[rank];
      if (engine.peers.hasFailed(peer)) {
        throw ours.scope.error(Kind.PEER_LOST, "lost " + directory.describe(peer));
      }
      byte[] secret =
          Directory.isForeign(peer) ? secretWith(them.ranks().get(rank).job(), keys) : new byte[0];
      Objects.requireNonNull(opening).link(peer, addresses.get(rank), secret);
    }
    // With more peers, each gets a smaller share of the memory for unexpected messages.
    for (int rank = 0; rank < ourAddresses.size(); rank++) {
      Objects.requireNonNull(opening)
          .link(ours.scope.peer(rank), ourAddresses.get(rank), new byte[0]);
    }
    Objects.requireNonNull(opening).limitOthers();
    wiring.refit();
  }

  /** Differs for each pair of jobs, since it is what tells their ranks of one number apart. */
  private byte[] secretWith(String otherJob, List<byte[]> keys) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      keys.forEach(digest::update);
      Stream.of(endpoint.job().id(), otherJob)
          .sorted()
          .forEach(job -> digest.update(job.getBytes(UTF_8)));
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  private FieldWriter withContext(FieldWriter out) {
    long context = endpoint.newContext();
    return out.number((int) (context >>> Integer.SIZE)).number((int) context);
  }

  private static long context(FieldReader in) throws ProtocolException {
    return (long) in.number() << Integer.SIZE | Integer.toUnsignedLong(in.number());
  }

  private void owning(Runnable action) {
    engine.enter();
    try {
      action.run();
    } finally {
      engine.leave();
    }
  }
}
