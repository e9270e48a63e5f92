package jmpi.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import jmpi.internal.kernel.Network.Reception;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The matcher against two lists that are searched from their start. */
class MatcherTest {
  private static final int PEERS = 3;

  @SuppressWarnings("ArrayRecordComponent") // Each message is equal only to itself.
  private record Sent(long context, int peer, int tag, byte[] serial) {}

  private record Posted(long context, int peer, int tag, Reception receive) {
    boolean takes(Sent message) {
      return context == message.context
          && (peer == Envelope.ANY || peer == message.peer)
          && (tag == Envelope.ANY || tag == message.tag);
    }
  }

  /** With one tag most messages come in the order posted; with many, few do. */
  @ParameterizedTest
  @CsvSource({"1,1", "2,4", "3,60"})
  void theOldestMessageMeetsTheFirstPostedReceiveThatMatches(long seed, int tags) {
    Random random = new Random(seed);
    Network network = new Network(PEERS, 4, 1 << 30);
    List<Sent> unexpected = new ArrayList<>();
    List<Posted> posted = new ArrayList<>();
    for (int step = 0; step < 5000; step++) {
      long context = random.nextInt(2);
      int peer = random.nextInt(PEERS);
      int tag = random.nextInt(tags);
      if (random.nextInt(50) == 0 && !posted.isEmpty()) {
        Reception cancelled = posted.remove(random.nextInt(posted.size())).receive;
        network.engines[0].cancel(cancelled);
        assertThat(cancelled.cancelled).isTrue();
      } else if (random.nextBoolean()) {
        Sent message = new Sent(context, peer, tag, ByteBuffer.allocate(4).putInt(step).array());
        network.send(peer, 0, context, tag, 0, message.serial);
        network.settle();
        Posted taker = posted.stream().filter(it -> it.takes(message)).findFirst().orElse(null);
        if (posted.remove(taker)) {
          assertMatched(taker, message);
        } else {
          unexpected.add(message);
        }
      } else {
        int source = random.nextInt(8) == 0 ? Envelope.ANY : peer;
        int wanted = random.nextInt(8) == 0 ? Envelope.ANY : tag;
        Posted receive =
            new Posted(context, source, wanted, network.post(0, context, source, wanted, 4));
        Sent oldest = unexpected.stream().filter(receive::takes).findFirst().orElse(null);
        if (unexpected.remove(oldest)) {
          assertMatched(receive, oldest);
        } else {
          posted.add(receive);
        }
      }
    }
    assertThat(posted).noneMatch(it -> it.receive.done);
    assertThat(network.engines[0].matcher.unexpected()).hasSameSizeAs(unexpected);
  }

  private static void assertMatched(Posted posted, Sent message) {
    assertThat(posted.receive.done).isTrue();
    assertThat(posted.receive.envelope).isEqualTo(Envelope.of(message.peer, message.tag));
    assertThat(posted.receive.message()).isEqualTo(message.serial);
  }
}
