package jmpi.internal.transport.ofi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import jmpi.Fabric;
import jmpi.MpiException;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Payload;
import jmpi.internal.transport.ofi.Rig.Rank;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OfiTransportTest {
  private static final Map<String, String> IMPATIENT = Map.of("ofi.timeout", "0.3");
  private static final int LONG_BYTES = 3 * Packet.CHUNK_BYTES;

  @AutoClose private final Rig rig = new Rig();

  @Test
  void aRankOfAnotherJobIsNotHeardAndTheJobGoesOn() {
    List<Rank> job = rig.star(2, Map.of());
    Rank stranger = rig.open(2, Map.of()).get(1);
    stranger.meet(job.get(0));
    // Among its sequence numbers is the one that rank 0 expects.
    for (int i = 0; i < 3; i++) {
      stranger.send(0, 666, Payload.of(Memory.allocate(100)));
      rig.until(stranger.links.get(0)::flush);
    }

    job.get(1).send(0, 7, Payload.EMPTY);
    rig.until(job.get(1).links.get(0)::isDrained);
    job.get(0).transport.drop(1);
    assertThat(job.get(0).firsts).containsExactly(7L);
    assertThat(job.get(0).losses).isEmpty();
  }

  @Test
  void nativeMemoryIsReadInPlaceAndIsOpenOnlyMeanwhile() {
    assertThat(byteReadAfterItsChange(Arena.ofAuto().allocate(LONG_BYTES))).isEqualTo((byte) 2);
  }

  @Test
  void memoryThatMayMoveOrBeFreedIsReadFromACopy() {
    assertThat(byteReadAfterItsChange(MemorySegment.ofArray(new byte[LONG_BYTES]))).isOne();
    try (Arena arena = Arena.ofShared()) {
      assertThat(byteReadAfterItsChange(arena.allocate(LONG_BYTES))).isOne();
    }
  }

  private byte byteReadAfterItsChange(MemorySegment memory) {
    List<Rank> job = rig.star(2, Map.of());
    Rank sender = job.get(1);
    Link link = sender.links.get(0);
    Payload payload = Payload.of(Memory.of(memory.fill((byte) 1)));
    assertThat(sender.regionsOpenToPeers()).isZero();

    assertThat(link.offer(1, 0, 0, 0, payload, 0, LONG_BYTES)).isEqualTo(Packet.CHUNK_BYTES);
    assertThat(link.flush()).isFalse();
    assertThat(sender.regionsOpenToPeers()).isOne();
    memory.set(JAVA_BYTE, 0, (byte) 2);
    rig.until(link::flush);

    assertThat(job.get(0).transport.buffers.readsUnderWay).isZero();
    assertThat(sender.regionsOpenToPeers()).isZero();
    return job.get(0).payloads.toByteArray()[0];
  }

  @Test
  void peersThatStopInATransferHoldNothingOnceTheyAreDropped() {
    List<Rank> job = rig.star(5, Map.of());
    Rank hub = job.getFirst();
    Payload payload = Payload.of(Memory.allocate(LONG_BYTES));
    for (int peer = 1; peer < 4; peer++) {
      // Each leaves the hub with chunks both to be read and being read, more than its pools have.
      job.get(peer).paused = true;
      job.get(peer).send(0, peer, payload);
      hub.send(peer, 0, payload);
      assertThat(hub.regionsOpenToPeers()).isEqualTo(3);
      hub.transport.drop(peer);
      assertThat(hub.regionsOpenToPeers()).isZero();
    }

    hub.payloads.reset();
    job.get(4).send(0, 4, payload);
    hub.send(4, 0, payload);
    rig.until(() -> hub.payloads.size() == LONG_BYTES && job.get(4).payloads.size() == LONG_BYTES);
  }

  @Test
  void chunksThatALivePeerMayStillReadAreNotUsedAgainOnceItIsGivenUp() {
    List<Rank> job = rig.star(3, Map.of());
    Rank hub = job.getFirst();
    job.get(1).paused = true;
    MemorySegment ones = MemorySegment.ofArray(new byte[LONG_BYTES]).fill((byte) 1);
    hub.send(1, 0, Payload.of(Memory.of(ones)));
    hub.links.get(1).fail("it is too slow");
    rig.until(() -> !hub.losses.isEmpty());
    assertThat(hub.regionsOpenToPeers()).isZero();

    Buffer next = hub.transport.buffers.exports.take();
    assertThat(next.memory.segment().get(JAVA_BYTE, 0)).as("a new buffer's first byte").isZero();
    hub.send(2, 0, Payload.of(Memory.allocate(LONG_BYTES)));
    assertThat(hub.regionsOpenToPeers()).isEqualTo(3);
  }

  /** A new connection's window is less than a chunk, so one poll brings only a part of it. */
  @Test
  void aRankMayCloseInTheMiddleOfARead() {
    List<Rank> job = rig.star(2, Map.of());
    Rank reader = job.get(0);
    reader.paused = true;
    job.get(1).send(0, 0, Payload.of(Memory.allocate(LONG_BYTES)));
    reader.paused = false;
    rig.until(() -> reader.transport.buffers.readsUnderWay > 0);
    job.get(1).transport.poll();
    reader.transport.poll();
    reader.transport.close();
    assertThat(reader.transport.poll()).isFalse();
  }

  @Test
  void theFramesOfAPeerThatHasEndedAreDeliveredAtItsDrop() {
    List<Rank> job = rig.star(2, Map.of());
    for (int i = 0; i < 100; i++) {
      job.get(1).send(0, i, Payload.EMPTY);
    }
    rig.until(job.get(1).links.get(0)::flush);
    job.get(0).transport.drop(1);
    assertThat(job.get(0).firsts).isEqualTo(LongStream.range(0, 100).boxed().toList());
  }

  @Test
  void aPeerThatCannotBeReachedIsLost() {
    List<Rank> job = rig.open(2, IMPATIENT);
    job.get(0).meet(job.get(1));
    job.get(1).transport.close();
    job.get(0).send(1, 0, Payload.EMPTY);
    rig.until(() -> !job.get(0).losses.isEmpty());
    assertThat(job.get(0).losses.get(1)).containsAnyOf("no connection", "a send failed");
    assertThat(job.get(0).links.get(1).offerHeader(1, 0, 0, 0)).isFalse();
  }

  @Test
  void aMissingPacketLosesThePeerAndNothingBehindItIsDelivered() {
    List<Rank> job = rig.star(2, Map.of("ofi.timeout", "3"));
    OfiLink link = job.get(0).links.get(1);
    deliver(link, packet(job, 1, 10));
    deliver(link, packet(job, 3, 30));
    rig.until(() -> !job.get(0).losses.isEmpty());
    assertThat(job.get(0).losses.get(1)).contains("a packet was lost");
    assertThat(job.get(0).firsts).containsExactly(10L);
  }

  @Test
  void packetsThatCompleteInAnyOrderAndTwiceAreDeliveredInOrderOnce() {
    List<Rank> job = rig.star(2, Map.of());
    List<Memory> packets = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      packets.add(packet(job, 1 + i / 2, i / 2));
    }
    Collections.shuffle(packets, new Random(22));
    packets.forEach(packet -> deliver(job.get(0).links.get(1), packet));
    assertThat(job.get(0).firsts).isEqualTo(LongStream.range(0, 300).boxed().toList());
  }

  @Test
  void aFrameThatIsLongerThanItsPacketLosesThePeer() {
    List<Rank> job = rig.star(2, Map.of());
    Memory packet = packet(job, 1, 0);
    packet.putWord(Packet.HEADER + Packet.KIND_AND_LENGTH, Packet.word(1, 8), Long.BYTES);
    deliver(job.get(0).links.get(1), packet);
    rig.until(() -> !job.get(0).losses.isEmpty());
    assertThat(job.get(0).losses.get(1)).contains("malformed");
    assertThat(job.get(0).firsts).isEmpty();
  }

  @Test
  void anotherProviderIsRefusedByName() {
    Rank rank = rig.open(2, Map.of()).getFirst();
    byte[] other = new OfiAddress("psm2", 0, 0, 0, new byte[16]).encode();
    assertThatThrownBy(() -> rank.transport.link(1, other, null))
        .isInstanceOf(MpiException.class)
        .hasMessageContainingAll("psm2", "FI_PROVIDER");
  }

  @Test
  void encryptionIsRefusedAsASettingToo() {
    assertThatThrownBy(() -> Fabric.OFI.run(2, Map.of("encrypt", "true"), _ -> {}))
        .hasMessageContaining("ofi cannot encrypt");
  }

  /** What rank 1 would send to rank 0 with this number, holding one frame. */
  private static Memory packet(List<Rank> job, int sequence, long first) {
    Memory packet = Memory.allocate(Packet.HEADER + Packet.FRAME_HEADER);
    job.get(1).links.get(0).putHeader(packet, sequence);
    packet.putWord(Packet.HEADER + Packet.FIRST, first, Long.BYTES);
    return packet;
  }

  private static void deliver(OfiLink link, Memory packet) {
    link.receive(packet, (int) packet.byteSize, 0);
  }
}
