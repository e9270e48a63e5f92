package jmpi.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void textIsSetLeftAndNumbersRightAndNoCellSteersTheTerminal() {
    Table table =
        Table.of(List.of("a", "long\u001b\nname"))
            .text("job", name -> name)
            .number("size", 1, String::length)
            .build();

    assertThat(table.lines())
        .containsExactly("job        size", "a           1.0", "long name  10.0");
  }
}
