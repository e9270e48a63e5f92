package jmpi.internal.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import jmpi.Data;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Parking;
import jmpi.internal.transport.tcp.TestHosts.Rank;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TcpStreamTest {
  private static final long FOREVER = 1_000_000;

  private final TestHosts hosts = new TestHosts();

  @AfterEach
  void close() {
    hosts.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void heapAndNativePayloadsOfAnySizeArriveIntact(boolean encrypt) {
    hosts.settings.put("encrypt", String.valueOf(encrypt));
    List<Rank> ranks = hosts.start(2);
    Random random = new Random(1);
    List<ByteArrayOutputStream> sent =
        List.of(new ByteArrayOutputStream(), new ByteArrayOutputStream());
    for (int i = 0; i < 120; i++) {
      byte[] bytes = new byte[random.nextInt(1 << random.nextInt(22))];
      random.nextBytes(bytes);
      int to = random.nextInt(2);
      ByteBuffer direct = ByteBuffer.allocateDirect(bytes.length).put(0, bytes);
      ranks.get(1 - to).send(to, random.nextBoolean() ? Data.of(bytes) : Data.of(direct));
      sent.get(to).writeBytes(bytes);
    }
    hosts.until(() -> ranks.stream().allMatch(rank -> rank.isDrained()));
    for (int to = 0; to < 2; to++) {
      assertThat(ranks.get(to).payloads.toByteArray()).isEqualTo(sent.get(to).toByteArray());
      assertThat(ranks.get(to).losses).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void parkedRanksMoveMoreThanTheKernelHolds(boolean encrypt) throws InterruptedException {
    hosts.settings.put("encrypt", String.valueOf(encrypt));
    List<Rank> ranks = hosts.start(2);
    byte[] bytes = new byte[12 << 20];
    new Random(2).nextBytes(bytes);
    View data = (View) Data.of(ByteBuffer.allocateDirect(bytes.length).put(0, bytes));
    Rank receiver = ranks.get(1);
    Thread reader =
        Thread.startVirtualThread(
            () -> {
              while (receiver.payloads.size() < bytes.length) {
                receiver.transport.parking().park(FOREVER);
              }
            });
    Link link = ranks.get(0).links.get(1);
    for (long at = 0; at < bytes.length || !link.flush(); ) {
      long left = bytes.length - at;
      long taken = left == 0 ? Link.FULL : link.offer(1, 0, 0, 0, data, at, left);
      if (taken == Link.FULL) {
        ranks.get(0).transport.parking().park(FOREVER);
      } else {
        at += taken;
      }
    }
    reader.join();
    assertThat(receiver.payloads.toByteArray()).isEqualTo(bytes);
  }

  @Test
  void aBurstStartsAtOnceAndItsRestLeavesAtTheNextPoll() {
    List<Rank> ranks = hosts.start(2);
    Rank sender = ranks.get(0);
    sender.send(1, Data.empty());
    sender.transport.poll();
    boolean[] written = new boolean[10];
    for (int i = 0; i < written.length; i++) {
      sender.offer(1, i + 1);
      written[i] = sender.links.get(1).flushLazily();
    }
    assertThat(written).startsWith(true, true).endsWith(false);
    sender.transport.poll();
    sender.paused = true;
    hosts.until(() -> ranks.get(1).firsts.size() == 11);
    assertThat(ranks.get(1).firsts).isEqualTo(LongStream.range(0, 11).boxed().toList());
  }

  @Test
  void aRankIsDrainedOnlyOnceItsPeerHasEveryFrame() {
    List<Rank> ranks = hosts.start(2);
    Rank leaver = ranks.get(0);
    Rank stayer = ranks.get(1);
    assertThat(leaver.isDrained()).isTrue();
    leaver.send(1, Data.empty());
    stayer.paused = true;
    leaver.send(1, Data.of(new byte[1000]));
    assertThat(leaver.isDrained()).isFalse();
    hosts.pollFor(20);
    assertThat(leaver.isDrained()).isFalse();
    stayer.paused = false;
    hosts.until(leaver::isDrained);
    assertThat(stayer.payloads.size()).isEqualTo(1000);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClosedPeerIsLostAfterAllItsFramesEvenIfAWriteFindsOutFirst(boolean encrypt) {
    hosts.settings.put("encrypt", String.valueOf(encrypt));
    List<Rank> ranks = hosts.start(2);
    Rank stayer = ranks.get(1);
    ranks.get(0).send(1, Data.empty());
    hosts.until(ranks.get(0)::isDrained);
    stayer.paused = true;
    ranks.get(0).send(1, Data.of(new byte[1000]));
    ranks.get(0).transport.close();
    hosts.until(
        () -> {
          stayer.offer(0, 0);
          return !stayer.links.get(0).flush();
        });
    stayer.paused = false;
    hosts.until(() -> stayer.losses.containsKey(0));
    assertThat(stayer.payloads.size()).isEqualTo(1000);
    assertThat(stayer.isDrained()).isTrue();
  }

  @Test
  void aLongConversationWithOnePeerHidesNeitherItNorAnother() {
    List<Rank> ranks = hosts.start(3);
    Rank hub = ranks.get(0);
    for (int i = 1; i <= 600; i++) {
      int expected = i;
      ranks.get(1 + i / 100 % 2).send(0, Data.empty());
      while (i % 70 == 0 && hub.firsts.size() < expected) {
        hub.transport.parking().park(FOREVER);
      }
      hosts.until(() -> hub.firsts.size() == expected);
    }
    assertThat(hub.losses).isEmpty();
  }

  @Test
  void anInterruptedCallerClosesNothingAndKeepsItsFlag() {
    List<Rank> ranks = hosts.start(2);
    Thread.currentThread().interrupt();
    ranks.get(0).send(1, Data.of(new byte[1 << 20]));
    hosts.until(ranks.get(0)::isDrained);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(ranks.get(1).payloads.size()).isEqualTo(1 << 20);
  }

  @Test
  void anInterruptEndsAParkAndKeepsItsFlag() throws InterruptedException {
    Parking parking = hosts.add().transport.parking();
    boolean[] flag = {false};
    Thread sleeper =
        Thread.ofPlatform()
            .start(
                () -> {
                  parking.park(FOREVER);
                  flag[0] = Thread.interrupted();
                });
    Thread.sleep(50);
    sleeper.interrupt();
    sleeper.join();
    assertThat(flag[0]).isTrue();
  }

  @Test
  void aWakeOutlastsPollsAndEndsOnlyOnePark() throws InterruptedException {
    Parking parking = hosts.add().transport.parking();
    parking.wake();
    hosts.pollFor(2);
    parking.park(FOREVER);
    Thread sleeper = Thread.ofPlatform().start(() -> parking.park(FOREVER));
    assertThat(sleeper.join(Duration.ofMillis(50))).isFalse();
    parking.wake();
    sleeper.join();
  }

  @Test
  void aWatchedChannelEndsAParkAndIsDrained() throws IOException {
    Parking parking = hosts.add().transport.parking();
    Pipe pipe = Pipe.open();
    try (Pipe.SourceChannel source = pipe.source();
        Pipe.SinkChannel bell = pipe.sink()) {
      AtomicInteger drains = new AtomicInteger();
      parking.watch(source.configureBlocking(false), drains::incrementAndGet);
      bell.write(ByteBuffer.allocate(1));
      parking.park(FOREVER);
      assertThat(drains).hasValue(1);
    }
  }
}
