package jmpi;

import static jmpi.PointToPoint.ANY_SOURCE;
import static jmpi.PointToPoint.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every rank sends a seeded script of messages to every rank, which receives them by random
 * patterns. The model: a receive takes, of the sender that it turns out to match, the earliest
 * message not yet taken that fits its tag.
 */
class MatchingOrderTest {
  private static final int MESSAGES = 24;
  private static final int LONGEST = 40_000;
  private static final List<SendMode> MODES =
      List.of(SendMode.STANDARD, SendMode.SYNCHRONOUS, SendMode.BUFFERED);

  private record Letter(int source, int tag, int length, long seed) {
    byte[] bytes() {
      return PointToPointTest.noise(seed, length);
    }
  }

  @ParameterizedTest
  @EnumSource
  void receivesTakeMessagesInTheOrderSent(Fabric fabric) {
    for (int ranks = 1; ranks <= 9; ranks++) {
      // So little credit that eager messages and rendezvous alternate.
      fabric.run(ranks, Map.of("unexpected.bytes", ranks * 96 + "k"), MatchingOrderTest::exchange);
    }
  }

  private static void exchange(Communicator world) {
    Random random = new Random(world.size() * 100L + world.rank());
    List<Request> sends = new ArrayList<>();
    List<List<Letter>> unread = new ArrayList<>();
    for (int peer = 0; peer < world.size(); peer++) {
      for (Letter letter : script(world.size(), world.rank(), peer)) {
        SendMode mode = MODES.get(random.nextInt(MODES.size()));
        sends.add(world.startSend(Data.of(letter.bytes()), peer, letter.tag(), mode));
      }
      unread.add(script(world.size(), peer, world.rank()));
    }
    for (int left = world.size() * MESSAGES; left > 0; ) {
      left -=
          random.nextInt(3) == 0
              ? postSeveral(world, unread, random)
              : takeOne(world, unread, random);
    }
    Request.awaitAll(sends);
  }

  private static int takeOne(Communicator world, List<List<Letter>> unread, Random random) {
    Letter wanted = pick(unread, random);
    int source = random.nextBoolean() ? ANY_SOURCE : wanted.source();
    int tag = random.nextBoolean() ? ANY_TAG : wanted.tag();
    byte[] got = new byte[LONGEST];
    Status status =
        random.nextBoolean()
            ? world.receive(Data.of(got), source, tag)
            : world.claim(source, tag).receive(Data.of(got));
    assertThat(source).isIn(ANY_SOURCE, status.source());
    check(takeFirst(unread.get(status.source()), tag), status, got);
    return 1;
  }

  /** Receives that are pending together match in the order posted. */
  private static int postSeveral(Communicator world, List<List<Letter>> unread, Random random) {
    List<Runnable> checks = new ArrayList<>();
    while (checks.size() < 5 && unread.stream().anyMatch(letters -> !letters.isEmpty())) {
      Letter wanted = pick(unread, random);
      int tag = random.nextBoolean() ? ANY_TAG : wanted.tag();
      Letter expected = takeFirst(unread.get(wanted.source()), tag);
      byte[] got = new byte[LONGEST];
      Request request = world.startReceive(Data.of(got), wanted.source(), tag);
      checks.add(() -> check(expected, request.await(), got));
    }
    checks.reversed().forEach(Runnable::run);
    return checks.size();
  }

  private static List<Letter> script(int ranks, int source, int destination) {
    Random random = new Random(ranks * 10_000L + source * 100L + destination);
    List<Letter> letters = new ArrayList<>();
    for (int i = 0; i < MESSAGES; i++) {
      int length = random.nextInt(random.nextInt(4) == 0 ? LONGEST : 100);
      letters.add(new Letter(source, random.nextInt(4), length, random.nextLong()));
    }
    return letters;
  }

  private static Letter pick(List<List<Letter>> unread, Random random) {
    List<Letter> all = unread.stream().flatMap(List::stream).toList();
    return all.get(random.nextInt(all.size()));
  }

  private static Letter takeFirst(List<Letter> letters, int tag) {
    Letter first =
        letters.stream().filter(l -> tag == ANY_TAG || l.tag() == tag).findFirst().orElseThrow();
    letters.remove(first);
    return first;
  }

  private static void check(Letter expected, Status status, byte[] got) {
    assertThat(status.source()).isEqualTo(expected.source());
    assertThat(status.tag()).isEqualTo(expected.tag());
    assertThat(status.byteSize()).isEqualTo(expected.length());
    assertThat(Arrays.mismatch(got, Arrays.copyOf(expected.bytes(), LONGEST))).isEqualTo(-1);
  }
}
