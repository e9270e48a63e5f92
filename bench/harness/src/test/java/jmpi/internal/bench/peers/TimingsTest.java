package jmpi.internal.bench.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jmpi.internal.bench.launch.Figure;
import org.junit.jupiter.api.Test;

class TimingsTest {
  @Test
  void ratioIsOfMediansAgainstEachFiguresFastestPeerAndLeavesOutTheColdFigure() {
    Timings timings = new Timings();
    for (String ours : List.of("1.0", "90.0", "2.0")) {
      timings.add(Timings.OURS, Figure.parse(List.of("cold_8 50.0", "a_8 " + ours, "b_8 3.0")));
    }
    timings.add("first", Figure.parse(List.of("a notice", "cold_8 1.0", "a_8 4.0", "b_8 9.0")));
    timings.add("second", Figure.parse(List.of("cold_8 1.0", "a_8 8.0", "b_8 2.0")));
    assertThat(timings.warmRatios()).containsExactly(0.5, 1.5);
    assertThat(timings.ratio(Timings.OURS, new Figure("cold", 8))).isEqualTo(50);
  }
}
