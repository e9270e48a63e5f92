package jmpi.internal.transport.tcp;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jmpi.Data;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Participant;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Memory;

/** Transports on real loopback sockets, which the test's thread drives in turn. */
final class TestHosts implements AutoCloseable {
  static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  final Map<String, String> settings = new HashMap<>();
  Patience patience = Patience.DEFAULT;
  private final List<Rank> ranks = new ArrayList<>();

  /** Starts ranks that all know each other. */
  List<Rank> start(int size) {
    for (int i = 0; i < size; i++) {
      add();
    }
    for (Rank rank : ranks) {
      ranks.stream().filter(peer -> !peer.equals(rank)).forEach(p -> rank.meet(p, p.advertised()));
    }
    return ranks;
  }

  Rank add() {
    Rank rank = new Rank(ranks.size());
    ranks.add(rank);
    return rank;
  }

  /** Polls every rank that is not paused, until the condition holds. */
  void until(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - start).as("nanoseconds waited").isLessThan(60_000_000_000L);
      ranks.stream().filter(rank -> !rank.paused).forEach(rank -> rank.transport.poll());
    }
  }

  void pollFor(long millis) {
    long start = System.nanoTime();
    until(() -> System.nanoTime() - start > millis * 1_000_000);
  }

  @Override
  public void close() {
    ranks.forEach(rank -> rank.transport.close());
  }

  final class Rank implements Job {
    final TcpTransport transport;
    final List<Long> firsts = new ArrayList<>();
    final ByteArrayOutputStream payloads = new ByteArrayOutputStream();
    final Map<Integer, String> losses = new HashMap<>();
    final Map<Integer, Link> links = new HashMap<>();
    String secret = "the secret of the job";
    List<InetAddress> addresses = List.of(LOOPBACK);
    boolean paused;
    private final int number;

    private final class Sink implements FrameSink {
      private final int peer;

      Sink(int peer) {
        this.peer = peer;
      }

      @Override
      public boolean frame(
          int kind, long context, long first, long second, Memory payload, long at, int bytes) {
        assertThat(losses).doesNotContainKey(peer);
        firsts.add(first);
        payloads.writeBytes(payload.segment().asSlice(at, bytes).toArray(JAVA_BYTE));
        return false;
      }

      @Override
      public void lost(String cause) {
        assertThat(losses.put(peer, cause)).isNull();
      }
    }

    private Rank(int number) {
      this.number = number;
      transport = new TcpTransport(this, IntStream.range(0, size()).toArray(), patience);
    }

    TcpAddress advertised() {
      return TcpAddress.decode(number, transport.address());
    }

    boolean isDrained() {
      return links.values().stream().filter(link -> !link.isDrained()).count() == 0;
    }

    InetSocketAddress address() {
      return new InetSocketAddress(LOOPBACK, advertised().port());
    }

    void meet(Rank peer, TcpAddress advertised) {
      links.put(
          peer.number, transport.link(peer.number, advertised.encode(), new Sink(peer.number)));
    }

    /** Offers one small frame, without flushing it. */
    void offer(int peer, long first) {
      assertThat(links.get(peer).offer(1, 0, first, 0, (View) Data.of(new byte[8]), 0, 8))
          .isEqualTo(8);
    }

    /** Sends all of the data, and returns once it is in the kernel. */
    void send(int peer, Data data) {
      Link link = links.get(peer);
      long[] at = {0};
      until(
          () -> {
            long taken = link.offer(1, 0, at[0], 0, (View) data, at[0], data.byteSize() - at[0]);
            at[0] += Math.max(taken, 0);
            return taken != Link.FULL && at[0] == data.byteSize();
          });
      until(link::flush);
    }

    @Override
    public int rank() {
      return number;
    }

    @Override
    public int size() {
      return 4;
    }

    @Override
    public String id() {
      return "test";
    }

    @Override
    public byte[] secret() {
      return secret.getBytes(UTF_8);
    }

    @Override
    public int hostOf(int rank) {
      return rank;
    }

    @Override
    public String hostName(int rank) {
      return "host" + rank;
    }

    @Override
    public List<InetAddress> addressesOf(int rank) {
      return addresses;
    }

    @Override
    public boolean sharesJvmWith(int rank) {
      return false;
    }

    @Override
    public <T> T sharedInJvm(Class<T> type, Supplier<T> maker) {
      return maker.get();
    }

    @Override
    public Optional<String> setting(String name) {
      return Optional.ofNullable(settings.get(name));
    }

    @Override
    public List<byte[]> exchange(byte[] address) {
      throw new AssertionError();
    }

    @Override
    public void notice(String text) {
      throw new AssertionError(text);
    }

    @Override
    public void abort(int status, String reason) {
      throw new AssertionError(reason);
    }

    @Override
    public void started(Participant participant) {}

    @Override
    public void closed() {}
  }
}
