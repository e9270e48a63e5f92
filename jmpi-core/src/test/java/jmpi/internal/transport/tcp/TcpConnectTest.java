package jmpi.internal.transport.tcp;

import static jmpi.internal.transport.tcp.TestHosts.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.internal.transport.tcp.TestHosts.Rank;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TcpConnectTest {
  private static final Duration BRIEF = Duration.ofMillis(20);
  private static final Duration LONG = Duration.ofMinutes(5);
  private static final InetAddress WILDCARD = InetAddress.ofLiteral("0.0.0.0");

  private final TestHosts hosts = new TestHosts();

  @AfterEach
  void close() {
    hosts.close();
  }

  @Test
  void crossingConnectsLoseNoFrameInWhateverOrderRanksRun() {
    Random random = new Random(3);
    for (int round = 0; round < 60; round++) {
      try (TestHosts pair = new TestHosts()) {
        List<Rank> ranks = pair.start(2);
        int[] offered = new int[2];
        while (offered[0] < 3 || offered[1] < 3) {
          int turn = random.nextInt(2);
          ranks.get(turn).transport.parking().park(random.nextInt(2));
          if (offered[turn] < 3 && random.nextBoolean()) {
            ranks.get(turn).offer(1 - turn, offered[turn]++);
          }
        }
        pair.until(() -> ranks.stream().allMatch(rank -> rank.isDrained()));
        for (Rank rank : ranks) {
          assertThat(rank.firsts).containsExactly(0L, 1L, 2L);
          assertThat(rank.losses).isEmpty();
        }
      }
    }
  }

  @Test
  void aCrossingConnectStaysIfTheOtherDirectionIsSilent() throws IOException {
    hosts.patience = new Patience(LONG, LONG, Duration.ofMillis(300), LONG);
    Rank low = hosts.add();
    hosts.patience = Patience.DEFAULT;
    Rank high = hosts.add();
    try (ServerSocket silent = new ServerSocket(0, 5, LOOPBACK)) {
      low.meet(high, new TcpAddress(LOOPBACK, silent.getLocalPort(), 0, new byte[0]));
      high.meet(low, low.advertised());
      // Two selections at the lower rank, and one between them, take the visitor to its proof.
      high.offer(0, 7);
      low.transport.parking().park(10_000);
      high.transport.parking().park(10_000);
      high.transport.parking().park(1);
      low.offer(1, 8);
      hosts.until(() -> high.firsts.size() + low.firsts.size() == 2 || !low.losses.isEmpty());
    }
    assertThat(low.firsts).containsExactly(7L);
    assertThat(high.firsts).containsExactly(8L);
  }

  @Test
  void addressesThatRefuseOrStaySilentAreFollowedByTheNext() throws IOException {
    hosts.patience = new Patience(BRIEF, LONG, LONG, LONG);
    Rank dialer = hosts.add();
    Rank target = hosts.add();
    InetAddress silentHost = InetAddress.ofLiteral("127.0.0.2");
    TcpAddress advertised = target.advertised();
    try (ServerSocket silent = new ServerSocket()) {
      assumeTrue(
          tryBind(silent, silentHost, advertised.port()), "skipped: 127.0.0.2 is not local here");
      dialer.addresses = List.of(InetAddress.ofLiteral("127.0.0.3"), silentHost, LOOPBACK);
      dialer.meet(
          target, new TcpAddress(WILDCARD, advertised.port(), advertised.mark(), new byte[0]));
      target.meet(dialer, dialer.advertised());
      dialer.offer(1, 5);
      hosts.until(() -> !target.firsts.isEmpty());
    }
    assertThat(target.firsts).containsExactly(5L);
  }

  @Test
  void anUnreachablePeerIsLostWithItsHostAddressAndCause() {
    List<Rank> ranks = hosts.start(2);
    ranks.get(1).transport.close();
    ranks.get(0).offer(1, 0);
    hosts.until(() -> !ranks.get(0).losses.isEmpty());
    assertThat(ranks.get(0).losses.get(1))
        .contains("host1", "port " + ranks.get(1).advertised().port(), LOOPBACK.getHostAddress());
    assertThat(ranks.get(0).links.get(1).flush()).isFalse();
  }

  @Test
  void aPeerThatNeverAnswersIsLostInBoundedTime() {
    hosts.patience = new Patience(LONG, LONG, BRIEF, LONG);
    List<Rank> ranks = hosts.start(2);
    ranks.get(0).offer(1, 0);
    while (ranks.get(0).losses.isEmpty()) {
      ranks.get(0).transport.parking().park(1_000_000);
    }
    assertThat(ranks.get(0).losses.get(1)).contains("no answer");
  }

  @Test
  void aPausedAcceptorIsNoFailure() {
    hosts.patience = new Patience(BRIEF, BRIEF, LONG, LONG);
    List<Rank> ranks = hosts.start(2);
    ranks.get(1).paused = true;
    ranks.get(0).offer(1, 5);
    hosts.pollFor(100);
    ranks.get(1).paused = false;
    hosts.until(ranks.get(0)::isDrained);
    assertThat(ranks.get(1).firsts).containsExactly(5L);
  }

  @Test
  void aPausedDialerThatWasDroppedDialsAgain() {
    hosts.patience = new Patience(LONG, LONG, LONG, Duration.ofMillis(100));
    List<Rank> ranks = hosts.start(2);
    ranks.get(0).offer(1, 5);
    ranks.get(0).paused = true;
    hosts.pollFor(250);
    ranks.get(0).paused = false;
    hosts.until(ranks.get(0)::isDrained);
    assertThat(ranks.get(1).firsts).containsExactly(5L);
  }

  @Test
  void aRankWithAnotherSecretIsRefused() {
    List<Rank> ranks = hosts.start(2);
    ranks.get(0).secret = "the secret of another job";
    ranks.get(0).offer(1, 5);
    hosts.until(() -> !ranks.get(0).losses.isEmpty());
    assertThat(ranks.get(0).losses.get(1)).contains("secret");
    assertThat(ranks.get(1).firsts).isEmpty();
    assertThat(ranks.get(1).losses).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0", "1"})
  void aCertificateThatIsNotOnTheCardIsRefused(int doubter) {
    hosts.settings.put("encrypt", "true");
    List<Rank> ranks = List.of(hosts.add(), hosts.add());
    Rank other = ranks.get(1 - doubter);
    TcpAddress advertised = other.advertised();
    ranks
        .get(doubter)
        .meet(other, new TcpAddress(LOOPBACK, advertised.port(), advertised.mark(), new byte[32]));
    other.meet(ranks.get(doubter), ranks.get(doubter).advertised());
    ranks.get(0).offer(1, 5);
    hosts.until(() -> ranks.stream().noneMatch(rank -> rank.losses.isEmpty()));
    assertThat(ranks.get(doubter).losses.get(1 - doubter)).contains("certificate");
    assertThat(ranks.get(1).firsts).isEmpty();
  }

  @Test
  void strangersAreDroppedWhateverTheySendAndTheJobGoesOn() throws IOException {
    hosts.patience = new Patience(LONG, LONG, LONG, Duration.ofMillis(200));
    List<Rank> ranks = hosts.start(2);
    Random random = new Random(4);
    List<SocketChannel> strangers = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      byte[] garbage = new byte[i % 4 == 0 ? 0 : random.nextInt(1 << random.nextInt(13))];
      random.nextBytes(garbage);
      if (garbage.length >= 8 && random.nextBoolean()) {
        ByteBuffer.wrap(garbage).putInt(0).putInt(1);
      }
      strangers.add(SocketChannel.open(ranks.get(1).address()));
      strangers.getLast().write(ByteBuffer.wrap(garbage));
    }
    hosts.until(() -> strangers.stream().allMatch(TcpConnectTest::isDropped));
    ranks.get(0).send(1, Data.empty());
    hosts.until(ranks.get(0)::isDrained);
    assertThat(ranks.get(1).firsts).hasSize(1);
    assertThat(ranks.get(1).losses).isEmpty();
  }

  @Test
  void aCrowdOfSilentStrangersLosesItsOldestAndKeepsNoRankOut() throws IOException {
    hosts.patience = new Patience(LONG, LONG, LONG, LONG);
    List<Rank> ranks = hosts.start(2);
    List<SocketChannel> strangers = new ArrayList<>();
    for (int i = 0; i < Acceptor.MAX_STRANGERS + 10; i++) {
      strangers.add(SocketChannel.open(ranks.get(1).address()));
      ranks.get(1).transport.parking().park(1000);
    }
    hosts.until(() -> isDropped(strangers.getFirst()));
    ranks.get(0).send(1, Data.empty());
    hosts.until(ranks.get(0)::isDrained);
    assertThat(ranks.get(1).firsts).hasSize(1);
    strangers.forEach(IoLoop::discard);
  }

  @Test
  void aJobOfLoopbackAddressesListensOnlyThere() {
    assertThat(hosts.add().advertised().address()).isEqualTo(LOOPBACK);
  }

  @Test
  void aFullPortRangeIsNamedWithRankAndHost() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK)) {
      String range = taken.getLocalPort() + "-" + taken.getLocalPort();
      hosts.settings.put("tcp.ports", range);
      assertThatThrownBy(hosts::add)
          .isInstanceOf(MpiException.class)
          .hasMessageContainingAll("rank 0", "host0", range);
    }
  }

  @Test
  void ranksPassOverTakenPortsOfTheirRange() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK)) {
      int low = taken.getLocalPort();
      int high = Math.min(low + 200, 65_535);
      hosts.settings.put("tcp.ports", low + "-" + high);
      assertThat(hosts.add().advertised().port()).isBetween(low + 1, high);
    }
  }

  @ParameterizedTest
  @CsvSource({"tcp.ports,9-3", "tcp.ports,1-70000", "tcp.bind,no such", "encrypt,ture"})
  void aBadSettingIsNamed(String name, String value) {
    hosts.settings.put(name, value);
    assertThatThrownBy(hosts::add)
        .isInstanceOf(MpiException.class)
        .hasMessageContainingAll(name, value);
  }

  private static boolean tryBind(ServerSocket socket, InetAddress host, int port) {
    try {
      socket.bind(new InetSocketAddress(host, port));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean isDropped(SocketChannel stranger) {
    try {
      stranger.configureBlocking(false);
      if (stranger.read(ByteBuffer.allocate(256)) >= 0) {
        return false;
      }
    } catch (IOException e) {
      // A reset, or found dropped before.
    }
    IoLoop.discard(stranger);
    return true;
  }
}
