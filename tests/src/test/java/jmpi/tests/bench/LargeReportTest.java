package jmpi.tests.bench;

import static jmpi.tests.Product.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeReportTest {
  @Test
  void fileOfFortyMegabytesIsReportedInAHeapOfThreeTimesThat(@TempDir Path folder)
      throws IOException {
    String hardware = "x".repeat(800);
    Stream<CharSequence> rows =
        IntStream.range(0, 50_000)
            .mapToObj(i -> "a,e,strong," + (1 + i % 100) + "," + (1 + i) + "," + hardware);
    String header = "app,environment,mode,ranks,seconds,hardware";
    Files.write(folder.resolve("r.csv"), Stream.concat(Stream.of(header), rows).toList());
    Result run =
        jmpibench("report", "r.csv", "--format=csv")
            .env("_JAVA_OPTIONS", "-Xmx120m")
            .in(folder)
            .run();
    assertThat(Rows.of(run.succeeded().out(), "runs")).hasSize(100).containsOnly("500");
  }
}
