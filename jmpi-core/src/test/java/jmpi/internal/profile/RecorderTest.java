package jmpi.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.net.ProtocolException;
import java.util.List;
import jmpi.internal.control.FieldReader;
import jmpi.internal.profile.RankProfile.Calls;
import jmpi.internal.profile.RankProfile.Pauses;
import jmpi.internal.profile.RankProfile.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The recorder on a clock of the test's own, so that the true figures are known. */
class RecorderTest {
  private static final String SEND = "send";
  private static final String BARRIER = "barrier";

  private long now;
  private String site = "";
  private int walks;
  private Recorder recorder = recorder(0, 1);

  private Recorder recorder(int timelineCapacity, long seed) {
    return new Recorder(
        timelineCapacity,
        seed,
        () -> now,
        () -> {
          walks++;
          return site;
        });
  }

  private void call(String kind, String from, long bytes, long nanos) {
    site = from;
    long began = recorder.begin(kind);
    now += nanos;
    recorder.end(kind, bytes, began);
  }

  private RankProfile profile() throws ProtocolException {
    RankProfile profile = recorder.profile(true, true, new Pauses(0, 0, 0), List.of(), List.of());
    return ProfileCodec.read(new FieldReader(ProfileCodec.write(profile)));
  }

  private Calls at(String wanted) throws ProtocolException {
    return profile().sites().stream()
        .filter(calls -> calls.site().equals(wanted))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void theSitesOfASmallProgramAreExact() throws ProtocolException {
    for (int step = 0; step < 20; step++) {
      call(SEND, "left", 8, 100);
      call(SEND, "left", 8, 100);
      call(SEND, "right", 9, 700);
    }

    assertThat(at("left"))
        .extracting("count", "bytes", "nanos", "estimated")
        .containsExactly(40L, 320L, 4000L, false);
    assertThat(at("right"))
        .extracting("count", "bytes", "nanos", "estimated")
        .containsExactly(20L, 180L, 14_000L, false);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void theSitesOfABusyProgramAreEstimatedFromFewWalks(long seed) throws ProtocolException {
    recorder = recorder(0, seed);
    int steps = 100_000;
    for (int step = 1; step <= steps; step++) {
      call(SEND, "often", 8, 100);
      call(SEND, "often", 8, 100);
      call(SEND, "often", 8, 100);
      call(SEND, "slow", 8, 20_000);
      call(SEND, "large", 4096, 900);
      if (step % 25_000 == 0) {
        call(SEND, "stall", 8, 5_000_000);
      }
      now += 20_000;
    }

    assertThat(walks).as("walks in 4 s").isLessThan(4000);
    assertThat(profile().calls().getFirst().count()).isEqualTo(5L * steps + 4);
    assertThat(at("often").estimated()).isTrue();
    assertThat(at("often").count()).isCloseTo(3L * steps, withinPercentage(8));
    assertThat(at("slow").count()).isCloseTo(steps, withinPercentage(20));
    assertThat(at("slow").nanos()).isCloseTo(20_000L * steps, withinPercentage(2));
    assertThat(at("large"))
        .extracting("count", "bytes")
        .containsExactly((long) steps, 4096L * steps);
    assertThat(at("stall")).extracting("count", "nanos").containsExactly(4L, 20_000_000L);
  }

  @Test
  void callsThatOverlapCountOnceAsTimeInMpiAndSoDoesOneUnderWay() throws ProtocolException {
    long began = recorder.begin(BARRIER);
    now += 400;
    call(SEND, "other thread", 8, 100);
    now += 500;
    recorder.end(BARRIER, 0, began);
    now += 3000;
    recorder.begin(BARRIER);
    now += 50;

    assertThat(profile()).extracting("insideNanos", "unfinished").containsExactly(1050L, "barrier");
    assertThat(profile().outsideNanos()).isEqualTo(3000);
  }

  @Test
  void aFullTimelineKeepsTheLongestCallsOfTheWholeRun() throws ProtocolException {
    recorder = recorder(100, 1);
    for (int step = 0; step < 10_000; step++) {
      call(SEND, "here", step, step % 1000 == 0 ? 1_000_000 : 100 + step % 97);
    }

    RankProfile profile = profile();
    assertThat(profile.spans())
        .hasSizeLessThanOrEqualTo(100)
        .allMatch(span -> span.nanos() >= profile.shortestSpanNanos());
    assertThat(profile.spans().stream().filter(span -> span.nanos() == 1_000_000).map(Span::bytes))
        .hasSize(10)
        .contains(0L, 9000L);
  }
}
