package jmpi.internal.micro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  private static List<String> figures(String... args) {
    return Options.parse(args, 2).figures().stream().map(Figure::name).toList();
  }

  @Test
  void withNoArgumentsTheNineStandardFiguresAreTimed() {
    assertThat(figures()).hasSize(9).startsWith("pingpong_8").endsWith("alltoall_16384");
  }

  @Test
  void operationAloneIsSweptOverTheSizesThatSuitIt() {
    assertThat(figures("--sizes", "1:1K:32", "stream", "allreduce", "barrier"))
        .containsExactly(
            "stream_1", "stream_32", "stream_1024", "allreduce_32", "allreduce_1024", "barrier_0");
  }

  @Test
  void coldFigureComesBeforeAnythingCanWarmIt() {
    assertThat(figures("pingpong_2M", "cold")).containsExactly("cold_8", "pingpong_2097152");
  }

  @ParameterizedTest
  @CsvSource({
    "pingping, no figure",
    "allreduce_3, whole number of doubles",
    "--sizes=8:1, MIN:MAX",
    "--sizes=1:8:1, MIN:MAX",
    "--seconds, needs a value",
    "alltoall_1024M, limit of 1 GiB"
  })
  void wrongCallIsExplained(String argument, String message) {
    assertThatThrownBy(() -> figures(argument)).hasMessageContaining(message);
  }
}
