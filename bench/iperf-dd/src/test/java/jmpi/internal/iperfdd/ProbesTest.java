package jmpi.internal.iperfdd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProbesTest {
  @TempDir Path folder;

  @Test
  void diskProbeMovesTheSizeAskedAndLeavesTheFolderAsItWas() throws IOException {
    Path theirs = Files.writeString(folder.resolve("theirs"), "kept");
    assertThat(new DiskProbe(folder, 10).measure())
        .hasSize(2)
        .allSatisfy(
            reading ->
                assertThat(reading.value() * reading.seconds()).isCloseTo(10, withinPercentage(6)));
    assertThat(folder.toFile().list()).containsExactly("theirs");
    assertThat(theirs).hasContent("kept");
  }

  @Test
  void diskProbeNamesAFolderThatIsMissingOrTooSmall() {
    assertThat(new DiskProbe(folder.resolve("absent"), 1).measure().getFirst().failure())
        .endsWith("absent: no such folder");
    assertThat(new DiskProbe(folder, Integer.MAX_VALUE).measure().getFirst().failure())
        .contains("MB are free");
  }

  @Test
  void linkProbeGivesBandwidthAndRisingPercentiles() throws IOException {
    try (LinkServer server = new LinkServer(true)) {
      List<Reading> readings =
          new LinkProbe(Endpoint.decode(server.endpoint("", "").encode()), 3, 0.1).measure();
      assertThat(readings)
          .extracting(Reading::probe)
          .containsExactly(
              "tcp-bandwidth", "tcp-latency-p50", "tcp-latency-p90", "tcp-latency-p99");
      assertThat(readings.getFirst().streams()).isEqualTo(3);
      assertThat(readings.getFirst().seconds()).isGreaterThanOrEqualTo(0.1);
      assertThat(readings).allMatch(reading -> reading.value() > 0);
      assertThat(readings.subList(1, 4)).extracting(Reading::value).isSorted();
    }
  }

  @Test
  void serverOfAnotherProbeIsNotMeasured() throws IOException {
    try (LinkServer server = new LinkServer(true);
        LinkServer other = new LinkServer(true)) {
      Endpoint real = server.endpoint("", "");
      Endpoint mistaken =
          new Endpoint(other.endpoint("", "").token(), real.port(), real.addresses());
      assertThat(new LinkProbe(mistaken, 1, 0.1).measure().getFirst().failure())
          .contains("cannot connect");
    }
  }
}
