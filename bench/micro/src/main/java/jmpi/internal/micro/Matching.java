package jmpi.internal.micro;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Request;

/**
 * Times messages that a rank sends to itself while few or many others wait. One side goes by rising
 * tag and the other in another order, and every second receive is from any source.
 */
final class Matching {
  private static final int FEW = 10;
  private static final int MANY = 10_000;
  private static final double SECONDS = 1;

  private Matching() {}

  static void print(Communicator self) {
    System.out.println("waiting     order    ns at 10  ns at 10000  ratio");
    for (boolean posted : new boolean[] {true, false}) {
      for (boolean random : new boolean[] {false, true}) {
        double many = nanosEach(self, MANY, posted, random);
        double few = nanosEach(self, FEW, posted, random);
        System.out.printf(
            Locale.ROOT,
            "%-11s %-8s %8.0f %12.0f %6.2f%n",
            posted ? "posted" : "unexpected",
            random ? "random" : "reverse",
            few,
            many,
            many / few);
      }
    }
  }

  private static double nanosEach(Communicator self, int count, boolean posted, boolean random) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList().reversed());
    if (random) {
      Collections.shuffle(order, new Random(1));
    }
    int[] tags = order.stream().mapToInt(Integer::intValue).toArray();
    Request[] receives = new Request[count];
    Data word = Data.of(new long[1]);
    Runnable round =
        () -> {
          for (int tag = 0; posted && tag < count; tag++) {
            receives[tag] = startReceive(self, word, tag);
          }
          for (int i = 0; i < count; i++) {
            self.send(word, 0, posted ? tags[i] : i);
          }
          if (!posted) {
            self.probe(0, count - 1);
            for (int i = 0; i < count; i++) {
              receives[i] = startReceive(self, word, tags[i]);
            }
          }
          Request.awaitAll(receives);
        };
    return new Timer(self, round, SECONDS).warmSeconds() / count * 1e9;
  }

  private static Request startReceive(Communicator self, Data into, int tag) {
    return self.startReceive(into, tag % 2 == 0 ? 0 : Communicator.ANY_SOURCE, tag);
  }
}
