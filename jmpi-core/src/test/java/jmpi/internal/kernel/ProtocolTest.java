package jmpi.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import jmpi.internal.kernel.Network.Fault;
import jmpi.internal.kernel.Network.Reception;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Eager messages, rendezvous, credit and failure, with no threads and no real transport. */
class ProtocolTest {
  private static final int ALLOWANCE = 8 << 10;
  private static final Failure LOSS = new Failure(Fault.LOST, "lost");

  private final Network network = new Network(2, 3, ALLOWANCE);
  private final Engine sender = network.engines[0];
  private final Engine receiver = network.engines[1];

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void messagesOfAnyLengthArriveWholeAndInOrderWhoeverComesFirst(long seed) {
    Random random = new Random(seed);
    List<byte[]> messages = new ArrayList<>();
    List<Operation> sends = new ArrayList<>();
    List<Reception> receives = new ArrayList<>();
    while (receives.size() < 1500) {
      switch (random.nextInt(4)) {
        case 0 -> {
          messages.add(new byte[random.nextInt(1 << random.nextInt(13))]);
          random.nextBytes(messages.getLast());
          sends.add(network.send(0, 1, 0, 7, 0, messages.getLast()));
        }
        case 1 -> receives.add(network.post(1, 0, 0, 7, 4096));
        case 2 -> sender.pollIfUnattended();
        default -> receiver.read();
      }
      assertThat(heldBytes()).isLessThanOrEqualTo(ALLOWANCE);
    }
    network.settle();
    for (int i = 0; i < Math.min(messages.size(), receives.size()); i++) {
      assertThat(sends.get(i).done && receives.get(i).done).isTrue();
      assertThat(Arrays.mismatch(receives.get(i).message(), messages.get(i))).isEqualTo(-1);
    }
  }

  @Test
  void aSendWaitsForItsReceiveOnlyWhileCreditIsOut() {
    int eager = sendUntilOneWaits();
    assertThat(eager).isEqualTo(ALLOWANCE / ArrivalPool.LEAST_COST);
    for (int i = 0; i <= eager; i++) {
      network.post(1, 0, 0, 0, 8);
    }
    network.settle();
    assertThat(sendUntilOneWaits()).isGreaterThanOrEqualTo(eager * 3 / 4);
  }

  @Test
  void aSenderHeedsALowerAllowance() {
    receiver.peers.allowAtMost(ALLOWANCE / 4);
    network.settle();
    assertThat(sendUntilOneWaits()).isEqualTo(ALLOWANCE / 4 / ArrivalPool.LEAST_COST);
  }

  @ParameterizedTest
  @CsvSource({"8,true", "8,false", "500,true", "500,false", "5000,true", "5000,false"})
  void aRefusedMessageWritesNothingAndTheNextIsWhole(int bytes, boolean postedFirst) {
    byte[] ones = new byte[bytes];
    Arrays.fill(ones, (byte) 1);
    Runnable send =
        () -> {
          network.send(0, 1, 0, 0, -5, ones);
          network.send(0, 1, 0, 0, 0, ones);
          network.send(0, 1, 0, 0, 0, ones);
          network.settle();
        };
    if (!postedFirst) {
      send.run();
    }
    Reception otherSignature = network.post(1, 0, 0, 0, bytes);
    Reception tooShort = network.post(1, 0, 0, 0, bytes - 1);
    Reception right = network.post(1, 0, 0, 0, bytes);
    if (postedFirst) {
      send.run();
    }
    network.settle();
    assertThat(otherSignature.failure.detail()).isEqualTo("-5 " + bytes);
    assertThat(tooShort.failure.detail()).isEqualTo("0 " + bytes);
    assertThat(otherSignature.content).containsOnly(0);
    assertThat(tooShort.content).containsOnly(0);
    assertThat(right.message()).isEqualTo(ones);
  }

  @Test
  void eachRendezvousIsCancelledOrReceivedButNeverBoth() {
    List<Operation> sends = new ArrayList<>();
    for (int tag = 0; tag < 20; tag++) {
      sends.add(network.send(0, 1, 0, tag, 0, new byte[5000]));
      if (tag == 9) {
        network.settle();
      }
    }
    Reception matched = network.post(1, 0, 0, 2, 5000);
    Probe claim = new Probe(0, 0, 3, true);
    receiver.matcher.post(claim);
    sends.forEach(sender::cancel);
    network.settle();
    Reception claimed = new Reception(0, 0, 3, 0, 5000);
    receiver.matcher.receiveClaimed(claim, claimed);
    network.settle();
    for (int tag = 0; tag < sends.size(); tag++) {
      assertThat(sends.get(tag).done).isTrue();
      assertThat(sends.get(tag).cancelled).isEqualTo(tag != 2 && tag != 3);
    }
    assertThat(matched.done && claimed.done).isTrue();
    assertThat(receiver.matcher.unexpected()).isEmpty();
  }

  @Test
  void aFailedPeersWholeMessagesCanBeReceivedAndAllElseFails() {
    network.send(0, 1, 0, 1, 0, new byte[] {42});
    network.send(0, 1, 0, 2, 0, new byte[5000]);
    Reception pending = network.post(1, 0, 0, 3, 8);
    Reception fromAny = network.post(1, 0, Envelope.ANY, 4, 8);
    Operation unanswered = network.send(1, 0, 0, 0, 0, new byte[5000]);
    receiver.peers.failPeer(0, LOSS);
    assertThat(network.post(1, 0, 0, 1, 8).message()).containsExactly(42);
    assertThat(
            List.of(
                pending,
                unanswered,
                network.post(1, 0, 0, 2, 5000),
                network.send(1, 0, 0, 0, 0, new byte[1])))
        .allMatch(operation -> LOSS.equals(operation.failure));
    assertThat(fromAny.done).isFalse();
  }

  @Test
  void aFailedContextLeavesOthersWorking() {
    Reception inFailed = network.post(1, 4, 0, 0, 8);
    Reception inOther = network.post(1, 8, 0, 0, 8);
    receiver.peers.failContext(4, LOSS);
    network.send(0, 1, 8, 0, 0, new byte[] {7});
    network.settle();
    assertThat(inFailed.failure).isEqualTo(LOSS);
    assertThat(network.post(1, 4, 0, 0, 8).failure).isEqualTo(LOSS);
    assertThat(inOther.message()).containsExactly(7);
  }

  @Test
  void anErrorInADeliveryStopsTheEngineWithItsCause() {
    Reception receive = new Reception(0, 0, 0, 0, 0);
    Payload broken =
        new Payload() {
          @Override
          public void write(long at, MemorySegment from, long fromAt, long bytes) {
            throw new StackOverflowError();
          }
        };
    receive.set(0, 0, 0, 0, broken, 0, 100);
    receiver.matcher.post(receive);
    Reception ofAFuture = network.post(1, 0, 0, 1, 8);
    receiver.whenDone(ofAFuture, () -> {});
    network.send(0, 1, 0, 0, 0, new byte[100]);
    network.settle();
    assertThatThrownBy(receiver::enter).hasMessageContaining("StackOverflowError");
    assertThat(ofAFuture.failure.kind()).isEqualTo(Fault.CRASHED);
  }

  private int sendUntilOneWaits() {
    for (int sent = 0; ; sent++) {
      Operation send = network.send(0, 1, 0, 0, 0, new byte[8]);
      network.settle();
      if (!send.done) {
        return sent;
      }
    }
  }

  private long heldBytes() {
    return receiver.matcher.unexpected().stream()
        .filter(arrival -> arrival.handle == Arrival.EAGER)
        .mapToLong(arrival -> ArrivalPool.cost(arrival.bytes))
        .sum();
  }
}
