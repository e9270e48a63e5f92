package jmpi.internal.bench.report;

import static jmpi.internal.bench.Call.STUDY;
import static jmpi.internal.bench.Call.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jmpi.internal.bench.Call;
import org.junit.jupiter.api.Test;

class PublishedStudyTest {
  private static final Path BARE_METAL = STUDY.resolve("bare-metal.csv");
  private static final Path KUBERNETES = STUDY.resolve("kubernetes.csv");
  private static final List<String> KEYS = List.of("app", "environment", "mode", "ranks");

  @Test
  void reportReproducesEveryPublishedFigure() throws IOException {
    Call call = jmpibench("report", BARE_METAL, KUBERNETES, "--format", "csv");
    assertThat(call.out())
        .startsWith("app,environment,mode,ranks,runs,mean,stddev,cv,speedup,efficiency\n");
    assertThat(figuresMatched(call, "published-report.csv")).isEqualTo(18 * 4 + 18 * 3);
  }

  @Test
  void compareReproducesEveryPublishedFigure() throws IOException {
    Call call = jmpibench("compare", BARE_METAL, KUBERNETES, "--format", "csv");
    assertThat(call.status()).isZero();
    assertThat(call.out()).startsWith("app,mode,ranks,base,other,relative\n");
    assertThat(figuresMatched(call, "published-compare.csv")).isEqualTo(17 * 3);
  }

  private static int figuresMatched(Call call, String published) throws IOException {
    int matched = 0;
    for (Map<String, String> expected : Call.rows(Files.readString(STUDY.resolve(published)))) {
      Map<String, String> actual =
          call.rows().stream()
              .filter(row -> key(row).equals(key(expected)))
              .findAny()
              .orElseThrow();
      for (String column : expected.keySet()) {
        if (!KEYS.contains(column) && !expected.get(column).isEmpty()) {
          assertThat(Double.parseDouble(actual.get(column)))
              .as("%s of %s", column, key(expected))
              .isCloseTo(Double.parseDouble(expected.get(column)), within(0.002));
          matched++;
        }
      }
    }
    return matched;
  }

  private static List<String> key(Map<String, String> row) {
    return KEYS.stream().map(column -> row.getOrDefault(column, "")).toList();
  }
}
