package jmpi.internal.matching;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both queues against a list that is searched from its start. */
class QueuesTest {
  private static final int STEPS = 6000;

  private static final class Item extends Unexpected<Item> implements Posted<Item> {
    private final Entry<Item> posted = new Entry<>(this);

    @Override
    public long pattern() {
      return envelope();
    }

    @Override
    public Entry<Item> entry() {
      return posted;
    }

    Item(Random random, boolean wild) {
      address(random.nextInt(2), Envelope.of(part(random, wild, 4), part(random, wild, 200)));
    }

    private static int part(Random random, boolean wild, int values) {
      return wild && random.nextInt(8) == 0 ? Envelope.ANY : random.nextInt(values);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aMessageTakesTheFirstPostedReceiveThatMatches(long seed) {
    Random random = new Random(seed);
    PostedQueue<Item> queue = new PostedQueue<>();
    List<Item> model = new ArrayList<>();
    for (int step = 0; step < STEPS; step++) {
      if (random.nextInt(3) > 0) {
        Item receive = new Item(random, true);
        queue.add(receive);
        model.add(receive);
      } else {
        Item message = new Item(random, false);
        Item expected = model.stream().filter(r -> fits(r, message)).findFirst().orElse(null);
        assertThat(queue.take(message.context(), message.envelope())).isSameAs(expected);
        model.remove(expected);
      }
    }
    assertThat(queue.items()).containsExactlyInAnyOrderElementsOf(model);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aReceiveFindsTheOldestMessageThatMatches(long seed) {
    Random random = new Random(seed);
    UnexpectedQueue<Item> queue = new UnexpectedQueue<>();
    List<Item> model = new ArrayList<>();
    for (int step = 0; step < STEPS; step++) {
      if (random.nextInt(3) > 0) {
        model.add(new Item(random, false));
        queue.add(model.getLast());
      } else {
        Item receive = new Item(random, step > STEPS / 2);
        Item expected = model.stream().filter(m -> fits(receive, m)).findFirst().orElse(null);
        assertThat(queue.find(receive.context(), receive.envelope())).isSameAs(expected);
        if (model.remove(expected)) {
          queue.remove(expected);
        }
      }
    }
  }

  private static boolean fits(Item receive, Item message) {
    int source = Envelope.source(receive.envelope());
    int tag = Envelope.tag(receive.envelope());
    return receive.context() == message.context()
        && (source == Envelope.ANY || source == Envelope.source(message.envelope()))
        && (tag == Envelope.ANY || tag == Envelope.tag(message.envelope()));
  }
}
