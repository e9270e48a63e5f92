package jmpi.internal.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static jmpi.Datatype.BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import jmpi.Data;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Parking;
import jmpi.internal.kernel.Transport;
import jmpi.internal.transport.MovableParking;
import jmpi.internal.transport.SelectorParking;
import jmpi.internal.transport.ofi.Installed;
import jmpi.internal.transport.ofi.OfiTransport;
import jmpi.internal.transport.shm.Doorbell;
import jmpi.internal.transport.shm.SharedBlocks;
import jmpi.internal.transport.shm.ShmTransport;
import jmpi.internal.transport.tcp.TcpTransport;
import jmpi.internal.transport.threads.Mailboxes;
import jmpi.internal.transport.threads.ThreadsTransport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What the engine relies on, held for every transport. One thread drives both ends. */
@Tag("memory")
@ParameterizedClass
@ValueSource(strings = {"ofi", "threads", "shm", "tcp", "tls"}) // The verbs suite runs the first.
class TransportContractTest {
  private record Seen(int peer, int kind, long context, long first, long second, int payloadHash) {}

  private static final class End implements FrameSink {
    final int peer;
    final List<Seen> seen = new ArrayList<>();
    Transport transport;
    Parking parking = new SelectorParking();
    final Doorbell doorbell = new Doorbell(parking);
    Link link;

    End(int peer) {
      this.peer = peer;
    }

    @Override
    public boolean frame(
        int kind, long context, long first, long second, Memory payload, long at, int bytes) {
      int hash = Arrays.hashCode(payload.segment().asSlice(at, bytes).toArray(JAVA_BYTE));
      seen.add(new Seen(peer, kind, context, first, second, hash));
      return false;
    }

    @Override
    public void lost(String cause) {
      throw new AssertionError(cause);
    }
  }

  @Parameter String name;
  private final End[] ends = {new End(1), new End(0)};

  @BeforeEach
  void connect() {
    if (name.equals("ofi")) {
      Installed.requireLibfabric();
    }
    Map<String, String> settings = Map.of("encrypt", String.valueOf(name.equals("tls")));
    InProcessJob job = new InProcessJob(new int[2], settings, false);
    Mailboxes mailboxes = new Mailboxes();
    for (int rank = 0; rank < 2; rank++) {
      End end = ends[rank];
      Job own = job.rank(rank);
      end.transport =
          switch (name) {
            case "threads" -> new ThreadsTransport(rank, mailboxes, end.parking, null);
            case "shm" ->
                new ShmTransport(
                    own, new int[] {1 - rank}, 0, 32 << 10, end.doorbell, new SharedBlocks(own));
            case "ofi" -> OfiTransport.open(own, new int[] {1 - rank});
            default -> new TcpTransport(own, new int[] {1 - rank});
          };
      if (end.transport instanceof TcpTransport tcp) {
        end.parking = tcp.parking();
      } else if (end.transport instanceof OfiTransport) {
        MovableParking limited = new MovableParking();
        limited.limitSleeps(OfiTransport.LONGEST_SLEEP_MILLIS);
        end.parking = limited;
      }
    }
    ends[0].link = ends[0].transport.link(1, ends[1].transport.address(), ends[0]);
    ends[1].link = ends[1].transport.link(0, ends[0].transport.address(), ends[1]);
  }

  @AfterEach
  void close() {
    for (End end : ends) {
      if (end.transport != null) {
        end.transport.close();
      }
      end.doorbell.close();
      end.parking.close();
    }
  }

  @Test
  void framesArriveWholeAndInOrderBothWaysAtOnce() {
    Random random = new Random(7);
    List<List<Seen>> sent = List.of(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < 3000; i++) {
      byte[] payload = new byte[random.nextInt(random.nextInt(20) == 0 ? 200_000 : 100)];
      random.nextBytes(payload);
      int from = i < 2 ? i : random.nextInt(2);
      sent.get(from).add(send(from, random.nextInt(128), random.nextLong(), payload));
    }
    pollUntil(() -> ends[0].seen.size() + ends[1].seen.size() >= 3000);
    assertThat(ends[1].seen).isEqualTo(sent.get(0));
    assertThat(ends[0].seen).isEqualTo(sent.get(1));
  }

  @Test
  void longPayloadsOfArraysAndOfNativeMemoryKeepTheirPlacesAmongShortFrames() {
    Random random = new Random(9);
    byte[] bytes = new byte[1 << 20];
    random.nextBytes(bytes);
    View[] views = {
      (View) Data.of(bytes), (View) Data.of(Arena.ofAuto().allocateFrom(JAVA_BYTE, bytes), BYTE)
    };
    List<List<Seen>> sent = List.of(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < 100; i++) {
      int from = random.nextInt(2);
      int at = random.nextInt(1000);
      int length = random.nextInt(random.nextBoolean() ? bytes.length - at : 500);
      sent.get(from).add(send(from, 5, i, views[random.nextInt(2)], at, length));
    }
    pollUntil(() -> ends[0].seen.size() + ends[1].seen.size() >= 100);
    assertThat(ends[1].seen).isEqualTo(sent.get(0));
    assertThat(ends[0].seen).isEqualTo(sent.get(1));
  }

  @Test
  void oldPayloadIsNeverTakenForAFrame() {
    Random random = new Random(8);
    for (int i = 1; i <= 3000; i++) {
      // Small numbers in every position, as any flag or sequence number might be.
      byte[] payload = new byte[8 * random.nextInt(40)];
      for (int at = 0; at < payload.length; at++) {
        payload[at] = (byte) (at % 2 == 0 ? i / 32 + random.nextInt(3) : 0);
      }
      send(0, 1, i, payload);
      int count = i;
      pollUntil(() -> ends[1].seen.size() >= count);
      ends[1].transport.poll();
      assertThat(ends[1].seen).hasSize(i);
    }
  }

  @Test
  void aFrameWakesAParkedRank() throws InterruptedException {
    send(0, 1, 0, new byte[0]);
    pollUntil(() -> ends[1].seen.size() == 1);
    End sleeper = ends[1];
    sleeper.transport.beforePark();
    CompletableFuture<Void> woken =
        CompletableFuture.runAsync(
            () -> {
              while (sleeper.seen.size() < 2) {
                if (!sleeper.transport.poll()) {
                  sleeper.parking.park(100_000);
                }
              }
            },
            task -> Thread.ofPlatform().daemon().start(task));
    Thread.sleep(50);
    assertThat(ends[0].link.offer(1, 0, 0, 0, View.EMPTY, 0, 0)).isZero();
    flushAlone();
    assertThat(woken).succeedsWithin(Duration.ofSeconds(30));
  }

  @Test
  void aFlushedFrameArrivesWithNoMoreHelpFromItsSender() {
    send(0, 1, 0, new byte[0]);
    pollUntil(() -> ends[1].seen.size() == 1);
    ends[0].link.offer(2, 0, 0, 0, (View) Data.of(new byte[100]), 0, 100);
    flushAlone();
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (ends[1].seen.size() < 2 && System.nanoTime() < deadline) {
      ends[1].transport.poll();
    }
    assertThat(ends[1].seen).hasSize(2);
  }

  /** A short frame leaves with no help from its receiver. */
  private void flushAlone() {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!ends[0].link.flush()) {
      assertThat(System.nanoTime() < deadline).as("a flush within 30 s").isTrue();
      ends[0].transport.poll();
    }
  }

  private Seen send(int from, int kind, long word, byte[] payload) {
    return send(from, kind, word, (View) Data.of(payload), 0, payload.length);
  }

  /** Sends one frame with as much of the payload as the link takes. */
  private Seen send(int from, int kind, long word, View view, int at, int length) {
    Link link = ends[from].link;
    long[] taken = new long[1];
    pollUntil(() -> (taken[0] = link.offer(kind, word, ~word, -word, view, at, length)) >= 0);
    if (taken[0] < length) {
      assertThat(taken[0]).isPositive();
      assertThat(taken[0] % Link.PAYLOAD_GRAIN).isZero();
    }
    int hash = Arrays.hashCode(view.memory().asSlice(at, taken[0]).toArray(JAVA_BYTE));
    return new Seen(from, kind, word, ~word, -word, hash);
  }

  private void pollUntil(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() < deadline).as("progress within a minute").isTrue();
      for (End end : ends) {
        end.link.flush();
        end.transport.poll();
      }
    }
  }
}
