package jmpi.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Font;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The pom gives this JVM no fonts, as in a small container. */
class ChartTest {
  static List<Chart> charts() {
    List<Plot.Mark> marks = List.of(new Plot.Mark(1, 2, 0.1), new Plot.Mark(2, 3, 0.1));
    List<Plot.Line> lines =
        List.of(new Plot.Line("run", false, marks), new Plot.Line("ideal", true, marks));
    StackedColumns.Column column = new StackedColumns.Column("0", List.of(1.0, 2.0), "a tip");
    HeatMap.Cell cell = new HeatMap.Cell(0, 1, 3, "8 B", "a tip");
    List<String> shades = Collections.nCopies(HeatMap.SHADES, "some");
    return List.of(
        new Plot("linear", "title", "x", "<y>", false, lines),
        new Plot("logarithmic", "title", "x", "<y>", true, lines),
        Plot.bars("bars", "title", "<y>", List.of("a", "b", "c"), lines),
        new StepChart("title", "x", "<y>", lines),
        new StepChart("title", "x", "<y>", List.of()),
        new StackedColumns("title", "x", "<y>", List.of("a", "b"), List.of(column), "mean", 1),
        new HeatMap("title", "x", "<y>", List.of("0", "1"), List.of(cell), shades));
  }

  @ParameterizedTest
  @MethodSource("charts")
  void aChartNeedsNoFontAndKeepsItsTextAsText(Chart chart) {
    assertThat(chart.toSvg("c")).startsWith("<svg").contains(">&lt;y&gt;</text", "sans-serif");
  }

  @Test
  void thisJvmHasNoFont() {
    assertThatThrownBy(() -> new Font(Font.DIALOG, Font.PLAIN, 12).getFamily())
        .isInstanceOfAny(RuntimeException.class, Error.class);
  }
}
