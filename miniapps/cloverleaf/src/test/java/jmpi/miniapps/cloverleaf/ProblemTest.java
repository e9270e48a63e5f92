package jmpi.miniapps.cloverleaf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProblemTest {
  @Test
  void itsTextKeepsTheHashByWhichStoredCheckpointsKnowIt() {
    List<State> states =
        Stream.<Geometry>of(
                new Geometry.Everywhere(),
                new Geometry.Rectangle(0, 5, 1, 2),
                new Geometry.Circle(1, 2, 3),
                new Geometry.Point(4, 5))
            .map(geometry -> new State(geometry, 0.2, 1, 3, 4))
            .toList();
    Problem problem =
        new Problem(
            new Mesh(9, 8, 0, 10, -1, 1e-9), states, new TimeControl(0.04, 0.05, 1.5, 10, 87));

    assertThat(problem.toString().hashCode()).isEqualTo(-656580741);
  }
}
